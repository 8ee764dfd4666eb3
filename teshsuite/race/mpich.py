"""Races on MPICH, in shared memory. It does not yield when it has too few cores, so it gets two ranks."""
import unittest

from jobs import FAULTY, STAR, JobCase, mpirun, race_program, verdicts


class Mpich(JobCase):
    mpi, launcher = "mpich", mpirun("mpich", 2, "-prepend-rank")

    def test_study(self):
        rows = self.study(f"--plugin={STAR}", f"--plugin={FAULTY[0]}", "--out=s", sizes="1KiB")
        self.assert_all_right([row for row in rows if not row["algorithm"].startswith("plugin:")], [1024])
        self.assertEqual([verdicts(rows)[f"plugin:{name}", 1024] for name in ("star_allreduce", "forgetful")],
                         ["ok", "wrong"])

    @unittest.skipUnless(race_program("openmpi").exists(), "it needs a second MPI")
    def test_wrong_mpi(self):
        self.refused(self.words(launcher=["env", "UCX_TLS=self,sm", *mpirun("openmpi", 2)]), "give --mpi")
        self.assertEqual(self.processes(), [])


unittest.main()
