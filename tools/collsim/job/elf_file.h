/* Reads and redirects what a shared object needs. A file that is none needs nothing; the loader will say what is wrong.
 */
#ifndef COLLSIM_JOB_ELF_FILE_H
#define COLLSIM_JOB_ELF_FILE_H

#include <glib.h>
#include <stdbool.h>

/* The libraries' names, in the file's order. */
GStrv elf_needs(const GString *file);

/* The loader has room for only a few copies of such a library. */
bool elf_has_static_tls(const GString *file);

/* Appends `names` to the file, and makes need i the name at `offsets[i]` in them, unless that is negative. Gives where
 * they start in the file. */
size_t elf_redirect_needs(GString *file, const GString *names, const gssize *offsets);

/* The loader keeps one of each "unique" symbol for all copies. Those are C++'s inline and template statics. */
void elf_weaken_unique_symbols(GString *file);

#endif
