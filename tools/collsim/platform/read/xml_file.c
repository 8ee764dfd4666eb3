#include "platform/read/xml_file.h"

#include "support/text_file.h"
#include "support/units.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>

enum { MOST_ATTRIBUTES = 64, STRAY_TEXT_SHOWN = 40 };

/* libxml2 gives each attribute as a run of pointers. */
enum { SAX_NAME, SAX_PREFIX, SAX_URI, SAX_VALUE, SAX_VALUE_END, SAX_POINTERS };

#define WHITE_SPACE " \t\r\n"
#define HIDDEN_HYPHEN '\x7F' /* gets "--" in a comment past libxml2 */

typedef struct {
    reading *all;
    xmlParserCtxt *parser;
    const char *path;
    int depth;
    bool failed;
    element *open[DEEPEST_ELEMENT + 1];
    element **end_of_children[DEEPEST_ELEMENT + 1];
    GString *layout, *text; /* since the last tag */
} file_reader;

static file_line here(const file_reader *r) { return (file_line){r->path, r->parser->input->line}; }

static void give_up(file_reader *r, file_line at, const char *cause)
{
    if (!r->failed)
        found_error(r->all->found, at, "%s", cause);
    r->failed = true;
}

static void stop(file_reader *r, const char *cause)
{
    give_up(r, here(r), cause);
    xmlStopParser(r->parser);
}

static const char *take_layout(file_reader *r)
{
    const char *layout = g_string_chunk_insert_const(r->all->doc->strings, r->layout->str);
    g_string_truncate(r->layout, 0);
    return layout;
}

static int count_lines(const char *from, const char *to)
{
    int lines = 0;
    for (; from < to; from++)
        lines += *from == '\n';
    return lines;
}

/* libxml2 only tells where a start tag ends. Its text, still in the buffer, gives each attribute's line and indent. */
static void locate_attributes(file_reader *r, element *e)
{
    const char *base = (const char *)r->parser->input->base, *end = (const char *)r->parser->input->cur;
    const char *at = memrchr(base, '<', end - base);
    if (!at)
        return;
    e->at.line -= count_lines(at, end);
    int line = e->at.line;
    at += strcspn(at, WHITE_SPACE);
    for (int i = 0; i < e->attribute_count && at < end; i++) {
        const char *name = at + strspn(at, WHITE_SPACE), *quote = name + strcspn(name, "\"'");
        const char *indent = memrchr(at, '\n', name - at), *next = *quote ? strchr(quote + 1, *quote) : NULL;
        if (!next)
            return;
        if (indent)
            e->attributes[i].gap = g_string_chunk_insert_len(r->all->doc->strings, indent, name - indent);
        e->attributes[i].line = line + count_lines(at, name);
        line += count_lines(at, next);
        at = next + 1;
    }
}

static void on_start(void *data, const xmlChar *tag, const xmlChar *prefix, const xmlChar *uri, int namespace_count,
                     const xmlChar **namespaces, int count, int defaulted, const xmlChar **attributes)
{
    (void)prefix, (void)uri, (void)namespace_count, (void)namespaces, (void)defaulted;
    file_reader *r = data;
    GStringChunk *strings = r->all->doc->strings;
    element *e = element_new(r->all->doc, g_string_chunk_insert_const(strings, (const char *)tag), here(r));
    r->all->hosts += element_is(e, "host") || element_is(e, "peer");
    if (r->failed || r->depth == DEEPEST_ELEMENT || count > MOST_ATTRIBUTES || r->all->hosts > MOST_HOSTS) {
        g_autofree char *limit =
            r->all->hosts > MOST_HOSTS
                ? g_strdup_printf("the platform has more than %d hosts, which is the limit", MOST_HOSTS)
                : g_strdup_printf("the limit is %d nested elements, with %d attributes each", DEEPEST_ELEMENT,
                                  MOST_ATTRIBUTES);
        stop(r, limit);
        return;
    }
    e->lead = take_layout(r);
    e->attributes = g_new(attribute, count);
    e->attribute_count = count;
    for (int i = 0; i < count; i++) {
        const char **parts = (const char **)attributes + i * SAX_POINTERS;
        e->attributes[i] = (attribute){
            .name = g_string_chunk_insert_const(strings, parts[SAX_NAME]),
            .value = g_string_chunk_insert_len(strings, parts[SAX_VALUE], parts[SAX_VALUE_END] - parts[SAX_VALUE]),
            .gap = " ",
            .line = e->at.line};
    }
    locate_attributes(r, e);
    *r->end_of_children[r->depth] = e;
    r->end_of_children[r->depth++] = &e->next;
    r->open[r->depth] = e;
    r->end_of_children[r->depth] = &e->children;
}

static void on_end(void *data, const xmlChar *tag, const xmlChar *prefix, const xmlChar *uri)
{
    (void)tag, (void)prefix, (void)uri;
    file_reader *r = data;
    element *e = r->open[r->depth--];
    e->tail = take_layout(r);
    if (strspn(r->text->str, WHITE_SPACE) < r->text->len)
        e->text = g_string_chunk_insert(r->all->doc->strings, r->text->str);
    g_string_truncate(r->text, 0);
}

static void on_text(void *data, const xmlChar *characters, int length)
{
    file_reader *r = data;
    const char *text = (const char *)characters;
    if (r->failed)
        return;
    if (element_is(r->open[r->depth], "trace")) {
        g_string_append_len(r->text, text, length);
        return;
    }
    for (const char *at = text; at < text + length; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isspace(letter)) {
            g_string_append_c(r->layout, letter == '\n' || letter == '\t' ? (char)letter : ' ');
        } else if (g_unichar_type(letter) != G_UNICODE_FORMAT) {
            g_autofree char *stray = g_strndup(at, MIN(text + length - at, STRAY_TEXT_SHOWN));
            stray[strcspn(stray, "\n")] = '\0';
            found_error(r->all->found, (file_line){r->path, here(r).line - count_lines(at, text + length)},
                        "text '%s' stands outside any tag; remove it, or put it in <!-- -->", stray);
            return;
        }
    }
}

static void on_comment(void *data, const xmlChar *text)
{
    file_reader *r = data;
    size_t start = r->layout->len;
    g_string_append_printf(r->layout, "<!--%s-->%s", text, r->depth ? "" : "\n");
    g_strdelimit(r->layout->str + start, (const char[]){HIDDEN_HYPHEN, '\0'}, '-');
}

static void on_entity(void *data, const xmlChar *name, int type, const xmlChar *public_id, const xmlChar *system_id,
                      xmlChar *content)
{
    (void)name, (void)type, (void)public_id, (void)system_id, (void)content;
    stop(data, "entities are not expanded; write the text in place, or use <include file=\"...\"/>");
}

static void on_error(void *data, xmlError *error)
{
    file_reader *r = data;
    if (error->domain == XML_FROM_NAMESPACE ||
        (error->level < XML_ERR_ERROR && error->code != XML_WAR_UNDECLARED_ENTITY))
        return;
    g_autofree char *first_line = g_strndup(error->message, strcspn(error->message, "\n"));
    g_autofree char *cause =
        strstr(first_line, "UTF-8") || error->domain == XML_FROM_I18N || error->code == XML_ERR_INVALID_ENCODING
            ? g_strdup("the text is not in the encoding that the file declares; save the file as UTF-8")
            : g_strdup_printf("this is not well-formed XML: %s", first_line);
    give_up(r, (file_line){r->path, MAX(1, error->line)}, cause);
}

/* SimGrid's own parser takes "--" inside a comment. Gives the first thing that is neither a comment nor white space. */
static char *hide_hyphens_in_comments(char *text)
{
    char *content = text + strspn(text, WHITE_SPACE);
    for (char *open = strstr(text, "<!--"); open; open = strstr(open, "<!--")) {
        char *inside = open + strlen("<!--"), *close = strstr(inside, "-->");
        if (!close)
            break;
        for (char *at = inside; at < close; at++)
            if (at[0] == '-' && at[1] == '-')
                *at = HIDDEN_HYPHEN;
        char *after = close + strlen("-->");
        if (open == content)
            content = after + strspn(after, WHITE_SPACE);
        open = after;
    }
    return content;
}

/* It also takes comments and blank lines before the XML declaration, so that moves to the front. */
static void allow_what_simgrid_allows(GString *text)
{
    char *start = text->str + (g_str_has_prefix(text->str, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    char *content = hide_hyphens_in_comments(start);
    const char *close = g_str_has_prefix(content, "<?xml") ? strstr(content, "?>") : NULL;
    if (!close)
        return;
    size_t length = close + strlen("?>") - content;
    g_autofree char *declaration = g_strndup(content, length);
    gssize front = start - text->str;
    g_string_erase(text, content - text->str, (gssize)length);
    g_string_insert(text, front, declaration);
}

/* An included file may hold several elements side by side, which XML only allows under one root. */
static void wrap_fragment(GString *text)
{
    if (strlen(text->str) < text->len || strstr(text->str, "<platform") || strstr(text->str, "<!DOCTYPE"))
        return;
    const char *declaration = strstr(text->str, "<?xml"), *end = declaration ? strstr(declaration, "?>") : NULL;
    g_string_insert(text, end ? end + strlen("?>") - text->str : 0, "<platform>");
    g_string_append(text, "</platform>");
}

element *xml_file_parse(reading *all, const char *path, GString *text, bool is_included)
{
    xmlSAXHandler events = {.initialized = XML_SAX2_MAGIC,
                            .startElementNs = on_start,
                            .endElementNs = on_end,
                            .characters = on_text,
                            .ignorableWhitespace = on_text,
                            .cdataBlock = on_text,
                            .comment = on_comment,
                            .entityDecl = on_entity,
                            .serror = on_error};
    g_autoptr(GString) layout = g_string_new(NULL);
    g_autoptr(GString) content = g_string_new(NULL);
    element top = {.tag = ""};
    file_reader r = {.all = all,
                     .path = path,
                     .open = {&top},
                     .end_of_children = {&top.children},
                     .layout = layout,
                     .text = content};

    allow_what_simgrid_allows(text);
    if (is_included)
        wrap_fragment(text);
    r.parser = xmlCreateMemoryParserCtxt(text->str, (int)text->len);
    if (!r.parser) {
        give_up(&r, (file_line){path, 1}, "the file is empty; `collsim platform generate` writes a platform");
        return NULL;
    }
    *r.parser->sax = events;
    r.parser->userData = &r;
    xmlCtxtUseOptions(r.parser, XML_PARSE_NONET | XML_PARSE_NOENT);
    xmlSetStructuredErrorFunc(&r, on_error); /* for the errors of the encoding layer */
    if (xmlParseDocument(r.parser) != 0 || !top.children)
        give_up(&r, (file_line){path, 1}, "this is not well-formed XML");
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlFreeDoc(r.parser->myDoc); /* made only for an entity */
    xmlFreeParserCtxt(r.parser);
    if (r.failed || !top.children)
        return NULL;
    if (is_included)
        top.children->tail =
            g_string_chunk_insert(all->doc->strings, g_string_prepend(layout, top.children->tail)->str);
    else
        all->doc->epilogue = take_layout(&r);
    return top.children;
}
