"""Under `collsim exec`, each process has its own globals in the program's shared libraries too."""
import os
import subprocess
import unittest

from harness import Case

COUNTER = "static int count; extern int base; int next(void) { return base + ++count; }"
SOLVER = """#include <mpi.h>
int next(void), own_rank;
void start(void) { MPI_Comm_rank(MPI_COMM_WORLD, &own_rank); next(); MPI_Barrier(MPI_COMM_WORLD); }"""
PROGRAM = """#include <mpi.h>
#include <stdio.h>
extern int own_rank;
int next(void), base;
void start(void);
int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    start();
    base = 10 * own_rank;
    MPI_Barrier(MPI_COMM_WORLD);
    printf("%d\\n", next());
    return MPI_Finalize();
}"""
TEMPLATE = """#include <mpi.h>
#include <stdio.h>
inline int &own_rank() { static int rank; return rank; }
int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &own_rank());
    MPI_Barrier(MPI_COMM_WORLD);
    try { throw own_rank(); } catch (int rank) { printf("%d\\n", rank); }
    return MPI_Finalize();
}"""


class Libraries(Case):
    def compile(self, compiler, source, text, *words):
        self.write(source, text)
        subprocess.run([compiler, source, *words], check=True, capture_output=True)

    def printed(self, *words, **how):
        return sorted(map(int, self.collsim("exec", "--platform=m.xml", "-n", 3, *words, **how).stdout.split()))

    def test_a_library_and_the_one_that_it_needs(self):
        """The inner one has a short name and versions, and uses a global of the program."""
        self.write("lib/versions", "ONE { global: next; };")
        self.compile("cc", "c.c", COUNTER, "-shared", "-fPIC", "-Wl,--version-script=lib/versions", "-olib/libn.so")
        self.compile("smpicc", "s.c", SOLVER, "-Llib", "-ln", "-Wl,-soname,libsolver.so", "-olib/libsolver.so")
        self.compile("smpicc", "p.c", PROGRAM, "-Llib", "-lsolver", "-ln", "-Wl,-rpath,$ORIGIN/lib", "-oprogram")
        self.assertEqual(self.printed("./program"), [2, 12, 22])
        os.rename("lib", "moved")
        environment = {**os.environ, "LD_LIBRARY_PATH": "moved", "COLL_PROFILE": "profile"}
        self.assertEqual(self.printed("./program", env=environment), [2, 12, 22])
        self.assertIn("barrier", (self.here / "profile").read_text())
        self.assertIn("libsolver.so", self.collsim("exec", "--platform=m.xml", "./program", status=2).stderr)

    def test_statics_of_inline_functions(self):
        self.compile("smpicxx", "p.cpp", TEMPLATE, "-oprogram")
        self.assertEqual(self.printed("./program"), [0, 1, 2])


if __name__ == "__main__":
    unittest.main()
