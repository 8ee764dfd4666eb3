#include "support/text.h"

#include <string.h>

enum { MINUS_SIGN = 0x2212 };

char *text_plain(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *plain = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == MINUS_SIGN || g_unichar_type(letter) == G_UNICODE_DASH_PUNCTUATION)
            g_string_append_c(plain, '-');
        else if (g_unichar_isspace(letter))
            g_string_append_c(plain, ' ');
        else if (g_unichar_type(letter) != G_UNICODE_FORMAT)
            g_string_append_unichar(plain, letter);
    }
    return g_strstrip(g_string_free(plain, false));
}

char *text_shell_word(const char *text)
{
    bool is_plain = *text && !text[strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/._-+=:,%")];
    return is_plain ? g_strdup(text) : g_shell_quote(text);
}

bool text_take_number(const char **cursor, int64_t most, int64_t *number)
{
    const char *at = *cursor;
    int64_t value = 0;
    for (; g_ascii_isdigit(*at); at++)
        if (__builtin_mul_overflow(value, 10, &value) || __builtin_add_overflow(value, *at - '0', &value))
            return false;
    if (at == *cursor || value > most)
        return false;
    *cursor = at;
    *number = value;
    return true;
}

bool text_is_number(const char *text, int64_t most, int64_t *number)
{
    return text_take_number(&text, most, number) && !*text;
}

GStrv text_split_lines(const char *text)
{
    GStrv lines = g_strsplit_set(text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strstrip(g_strdelimit(*line, "#", '\0'));
    return lines;
}
