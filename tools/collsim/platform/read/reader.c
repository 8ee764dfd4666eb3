/* Builds a document from libxml2's events, and puts included files in place. */
#include "platform/read/document.h"
#include "support/text.h"
#include "support/units.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>

enum {
    LARGEST_PLATFORM = 128 << 20, /* bytes, over all its files */
    DEEPEST_INCLUDE = 16,
    MOST_INCLUDES = 10000,
    DEEPEST_ELEMENT = 64,
    MOST_ATTRIBUTES = 64,
};

#define HIDDEN_HYPHEN '\x7F' /* gets "--" in a comment past libxml2 */

/* What all the files of one platform share. */
typedef struct {
    document *doc;
    findings *found;
    size_t bytes;
    int includes, hosts;
} reading;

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

static place here(const file_reader *r) { return (place){r->path, r->parser->input->line}; }

static void give_up(file_reader *r, place at, const char *cause)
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
    int line = e->at.line -= count_lines(at, end);
    at += strcspn(at, " \t\r\n");
    for (int i = 0; i < e->attribute_count && at < end; i++) {
        const char *name = at + strspn(at, " \t\r\n"), *quote = name + strcspn(name, "\"'");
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
        stop(r, r->all->hosts > MOST_HOSTS ? "the platform has more than 1048576 hosts, which is the limit"
                                           : "the limit is 64 nested elements, with 64 attributes each");
        return;
    }
    e->lead = take_layout(r);
    e->attributes = g_new(attribute, count);
    e->attribute_count = count;
    for (int i = 0; i < count; i++, attributes += 5)
        e->attributes[i] = (attribute){
            .name = g_string_chunk_insert_const(strings, (const char *)attributes[0]),
            .value = g_string_chunk_insert_len(strings, (const char *)attributes[3], attributes[4] - attributes[3]),
            .gap = " ",
            .line = e->at.line};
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
    if (strspn(r->text->str, " \t\r\n") < r->text->len)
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
            g_autofree char *stray = g_strndup(at, MIN(text + length - at, 40));
            stray[strcspn(stray, "\n")] = '\0';
            found_error(r->all->found, (place){r->path, here(r).line - count_lines(at, text + length)},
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
    give_up(r, (place){r->path, MAX(1, error->line)}, cause);
}

/* SimGrid's own parser takes "--" inside comments, and comments or blank lines before the XML declaration. */
static void allow_what_simgrid_allows(GString *text)
{
    char *start = text->str + (g_str_has_prefix(text->str, "\xEF\xBB\xBF") ? 3 : 0),
         *content = start + strspn(start, " \t\r\n");
    for (char *at = start, *end; (at = strstr(at, "<!--")) && (end = strstr(at + 4, "-->")); at = end + 3) {
        if (at == content)
            content = end + 3 + strspn(end + 3, " \t\r\n");
        for (at += 4; at < end; at++)
            if (at[0] == '-' && at[1] == '-')
                *at = HIDDEN_HYPHEN;
    }
    const char *end = g_str_has_prefix(content, "<?xml") ? strstr(content, "?>") : NULL;
    if (end) {
        g_autofree char *declaration = g_strndup(content, end + 2 - content);
        memmove(start + strlen(declaration), start, content - start);
        memcpy(start, declaration, end + 2 - content);
    }
}

/* An included file may hold several elements side by side, which XML only allows under one root. */
static void wrap_fragment(GString *text)
{
    if (strlen(text->str) < text->len || strstr(text->str, "<platform") || strstr(text->str, "<!DOCTYPE"))
        return;
    const char *declaration = strstr(text->str, "<?xml"), *end = declaration ? strstr(declaration, "?>") : NULL;
    g_string_insert(text, end ? end + 2 - text->str : 0, "<platform>");
    g_string_append(text, "</platform>");
}

/* Gives the file's root element. */
static element *parse_file(reading *all, const char *path, GString *text, bool included)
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
    if (included)
        wrap_fragment(text);
    r.parser = xmlCreateMemoryParserCtxt(text->str, (int)text->len);
    if (!r.parser) {
        give_up(&r, (place){path, 1}, "the file is empty; `collsim platform generate` writes a platform");
        return NULL;
    }
    *r.parser->sax = events;
    r.parser->userData = &r;
    xmlCtxtUseOptions(r.parser, XML_PARSE_NONET | XML_PARSE_NOENT);
    xmlSetStructuredErrorFunc(&r, on_error); /* for the errors of the encoding layer */
    if (xmlParseDocument(r.parser) != 0 || !top.children)
        give_up(&r, (place){path, 1}, "this is not well-formed XML");
    xmlSetStructuredErrorFunc(NULL, NULL);
    xmlFreeDoc(r.parser->myDoc); /* made only for an entity */
    xmlFreeParserCtxt(r.parser);
    if (r.failed || !top.children)
        return NULL;
    if (included)
        top.children->tail =
            g_string_chunk_insert(all->doc->strings, g_string_prepend(layout, top.children->tail)->str);
    else
        all->doc->epilogue = take_layout(&r);
    return top.children;
}

static element *read_file(reading *all, const char *path, place wanted_at, int includes_deep, int depth);

/* Puts a file's elements after the <include>, which is dropped but keeps its comments. */
static bool read_include(reading *all, element *include, int includes_deep, int depth)
{
    const char *name = element_value(include, "file");
    if (!*name || strstr(name, "://")) {
        found_error(all->found, include->at, "<include> needs file=\"...\" with the path of a local file");
        return false;
    }
    if (includes_deep == DEEPEST_INCLUDE || ++all->includes > MOST_INCLUDES) {
        found_error(all->found, include->at, "includes pass the limit of %d deep or %d in all; does %s include itself?",
                    DEEPEST_INCLUDE, MOST_INCLUDES, name);
        return false;
    }
    g_autofree char *folder = g_path_get_dirname(include->at.file);
    g_autofree char *path =
        g_path_is_absolute(name) || g_str_equal(folder, ".") ? g_strdup(name) : g_build_filename(folder, name, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        found_error(all->found, include->at, "%s is not a regular file, so it cannot be included", path);
        return false;
    }
    element *root = read_file(all, path, include->at, includes_deep + 1, depth - 1);
    if (!root)
        return false;

    if (element_is(root, "platform")) {
        root->dropped = true;
        root->next = g_steal_pointer(&root->children);
    }
    element *first = element_kept(root);
    if (first && !*first->lead)
        first->lead = "\n";
    include->dropped = true;
    include->next = elements_join(root, elements_join(g_steal_pointer(&include->children), include->next));
    return true;
}

static bool expand_includes(reading *all, element *parent, int includes_deep, int depth)
{
    if (depth > DEEPEST_ELEMENT) {
        found_error(all->found, parent->at, "the limit is %d nested elements", DEEPEST_ELEMENT);
        return false;
    }
    for (element *e = parent->children, *next; e; e = next) {
        next = e->next;
        if (!expand_includes(all, e, includes_deep, depth + 1))
            return false;
        if (element_is(e, "include") && !read_include(all, e, includes_deep, depth + 1))
            return false;
    }
    return true;
}

static element *read_file(reading *all, const char *path, place wanted_at, int includes_deep, int depth)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = text_read_file(path, LARGEST_PLATFORM, &error);
    if (!text) {
        found_error(all->found, wanted_at, "%s", error->message);
        return NULL;
    }
    if ((all->bytes += text->len) > LARGEST_PLATFORM) {
        found_error(all->found, wanted_at, "the included files pass the limit of %d MiB", LARGEST_PLATFORM >> 20);
        return NULL;
    }
    element *root = parse_file(all, g_string_chunk_insert_const(all->doc->strings, path), text, includes_deep > 0);
    return root && expand_includes(all, root, includes_deep, depth) ? root : NULL;
}

document *document_read(const char *path, findings *found)
{
    g_autoptr(document) doc = document_new();
    reading all = {.doc = doc, .found = found};
    doc->root = read_file(&all, path, (place){0}, 0, 1);
    return doc->root ? g_steal_pointer(&doc) : NULL;
}
