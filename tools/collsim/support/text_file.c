#include "support/text_file.h"

#include "support/guard.h"
#include "support/problem.h"
#include "support/text.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

GString *text_read_file(const char *path, size_t limit, GError **error)
{
    FILE *file = fopen(path, "rbe");
    if (!file) {
        bad_input(error, "cannot read %s: %s", path, g_strerror(errno));
        return NULL;
    }
    guard_input(path);
    struct stat status;
    bool too_big = fstat(fileno(file), &status) == 0 && (size_t)status.st_size > limit;
    g_autoptr(GString) text = g_string_new(NULL);
    char block[1 << 16];
    for (size_t count; !too_big && (count = fread(block, 1, sizeof block, file)) > 0; too_big = text->len > limit)
        g_string_append_len(text, block, (gssize)count);
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (too_big)
        bad_input(error, "%s is larger than the limit of %zu MiB", path, limit >> 20);
    else if (cause)
        bad_input(error, "cannot read %s: %s", path, g_strerror(cause));
    return too_big || cause ? NULL : g_steal_pointer(&text);
}

char *text_read_lines(const char *path, size_t limit, GError **error)
{
    g_autoptr(GString) text = text_read_file(path, limit, error);
    if (!text)
        return NULL;
    if (strlen(text->str) < text->len) {
        bad_input(error, "%s has NUL bytes, as UTF-16 and binary files do; save it as plain UTF-8 text", path);
        return NULL;
    }
    char *lines = g_malloc(text->len + 1), *end = lines;
    size_t start = g_str_has_prefix(text->str, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    for (const char *at = text->str + start; *at; at++)
        if (*at != '\r')
            *end++ = *at;
        else if (at[1] != '\n')
            *end++ = '\n';
    *end = '\0';
    return lines;
}

static bool is_standard_output(const struct stat *file)
{
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file->st_dev && output.st_ino == file->st_ino;
}

static bool write_to_device(const char *path, const char *text, GError **error)
{
    FILE *file = fopen(path, "we");
    bool written = file && fputs(text, file) >= 0;
    return (file && fclose(file) == 0 && written) || failure(error, "cannot write %s: %s", path, g_strerror(errno));
}

bool text_write_file(const char *path, const char *text, GError **error)
{
    if (!guard_write(path, error))
        return false;
    struct stat status;
    bool exists = path && stat(path, &status) == 0;
    /* Replacing what /dev/stdout leads to would lose all that has been printed or appended there. */
    if (names_standard_output(path) || (exists && is_standard_output(&status))) {
        fputs(text, stdout);
        return true;
    }
    if (exists && !S_ISREG(status.st_mode))
        return write_to_device(path, text, error);
    /* A rename asks only the folder, but the file may be read-only to keep it safe. */
    if (exists && access(path, W_OK) != 0)
        return failure(error, "cannot write %s: %s", path, g_strerror(errno));
    g_autofree char *destination = guard_destination(path); /* a symbolic link stays one */
    int mode = exists ? (int)(status.st_mode & ACCESSPERMS) : DEFFILEMODE;
    g_autoptr(GError) cause = NULL;
    return g_file_set_contents_full(destination, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, mode, &cause) ||
           failure(error, "cannot write %s: %s", path, cause->message);
}
