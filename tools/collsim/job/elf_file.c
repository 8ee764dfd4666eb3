#include "job/elf_file.h"

#include <link.h>
#include <string.h>
#include <unistd.h>

typedef ElfW(Ehdr) file_header;
typedef ElfW(Phdr) segment;
typedef ElfW(Shdr) section;
typedef ElfW(Dyn) dynamic_entry;
typedef ElfW(Verneed) version_need;
typedef ElfW(Sym) symbol;

/* NULL unless they lie in the file. */
static void *items_at(const GString *file, size_t offset, size_t count, size_t size)
{
    return offset <= file->len && count <= (file->len - offset) / size ? file->str + offset : NULL;
}

/* NULL unless it is a shared object of this machine's class, with all its segments listed. */
static file_header *header_of(const GString *file)
{
    file_header *header = items_at(file, 0, 1, sizeof *header);
    bool is_ours = header && memcmp(header->e_ident, ELFMAG, SELFMAG) == 0 && header->e_type == ET_DYN &&
                   header->e_phentsize == sizeof(segment);
    return is_ours && items_at(file, header->e_phoff, header->e_phnum, sizeof(segment)) ? header : NULL;
}

static segment *segment_at(const GString *file, int index)
{
    return (segment *)(void *)(file->str + header_of(file)->e_phoff) + index;
}

static int segment_count(const GString *file) { return header_of(file) ? header_of(file)->e_phnum : 0; }

/* Past the file's end if the address is not loaded from it. */
static size_t offset_of(const GString *file, size_t address)
{
    for (int i = 0; i < segment_count(file); i++) {
        const segment *each = segment_at(file, i);
        if (each->p_type == PT_LOAD && address >= each->p_vaddr && address - each->p_vaddr < each->p_filesz)
            return each->p_offset + (address - each->p_vaddr);
    }
    return file->len + 1;
}

/* The first with that tag after `previous`, which may be NULL. NULL if there is none. */
static dynamic_entry *next_entry(const GString *file, long tag, dynamic_entry *previous)
{
    for (int i = 0; i < segment_count(file); i++) {
        const segment *each = segment_at(file, i);
        size_t count = each->p_filesz / sizeof(dynamic_entry);
        dynamic_entry *first = each->p_type == PT_DYNAMIC ? items_at(file, each->p_offset, count, sizeof *first) : NULL;
        for (dynamic_entry *entry = previous ? previous + 1 : first;
             first && entry < first + count && entry->d_tag != DT_NULL; entry++)
            if (entry->d_tag == tag)
                return entry;
    }
    return NULL;
}

static size_t entry_value(const GString *file, long tag)
{
    const dynamic_entry *entry = next_entry(file, tag, NULL);
    return entry ? entry->d_un.d_val : 0;
}

/* A GString ends with a NUL, so a name does too. */
static const char *name_at(const GString *file, size_t index)
{
    size_t offset = offset_of(file, entry_value(file, DT_STRTAB) + index);
    return offset < file->len ? file->str + offset : "";
}

GStrv elf_needs(const GString *file)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (dynamic_entry *need = NULL; (need = next_entry(file, DT_NEEDED, need));)
        g_strv_builder_add(names, name_at(file, need->d_un.d_val));
    return g_strv_builder_end(names);
}

bool elf_has_static_tls(const GString *file)
{
    bool has_own = false;
    for (int i = 0; i < segment_count(file); i++)
        has_own |= segment_at(file, i)->p_type == PT_TLS;
    return has_own && entry_value(file, DT_FLAGS) & DF_STATIC_TLS;
}

/* The versions that it needs name their library too. */
static void rename_in_versions(const GString *file, const char *name, size_t new_index)
{
    size_t offset = offset_of(file, entry_value(file, DT_VERNEED));
    for (size_t left = entry_value(file, DT_VERNEEDNUM); left > 0; left--) {
        version_need *need = items_at(file, offset, 1, sizeof *need);
        if (need && g_str_equal(name_at(file, need->vn_file), name))
            need->vn_file = (ElfW(Word))new_index;
        if (!need || need->vn_next == 0)
            return;
        offset += need->vn_next;
    }
}

static size_t round_up(size_t value, size_t step) { return (value + step - 1) / step * step; }

/* Names need not lie in the table of strings, only in memory. So they go into a new last segment, after a new list of
 * the segments. Gives the names' address. */
static size_t add_segment(GString *file, const GString *names)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE), end = 0, count = (size_t)segment_count(file);
    g_autofree segment *list = g_new(segment, count + 1);
    memcpy(list, segment_at(file, 0), count * sizeof *list);
    for (size_t i = 0; i < count; i++)
        end = MAX(end, list[i].p_type == PT_LOAD ? list[i].p_vaddr + list[i].p_memsz : 0);
    size_t list_bytes = (count + 1) * sizeof *list, bytes = list_bytes + names->len;
    segment added = {.p_type = PT_LOAD,
                     .p_flags = PF_R,
                     .p_offset = round_up(file->len, page),
                     .p_vaddr = round_up(end, page),
                     .p_filesz = bytes,
                     .p_memsz = bytes,
                     .p_align = page};
    list[count] = added;
    for (size_t i = 0; i < count; i++)
        if (list[i].p_type == PT_PHDR) {
            list[i] = added;
            list[i].p_type = PT_PHDR;
            list[i].p_filesz = list[i].p_memsz = list_bytes;
        }
    file_header *header = header_of(file);
    header->e_phnum++;
    header->e_phoff = added.p_offset;
    while (file->len < added.p_offset)
        g_string_append_c(file, '\0');
    g_string_append_len(file, (const char *)list, (gssize)list_bytes);
    g_string_append_len(file, names->str, (gssize)names->len);
    return added.p_vaddr + list_bytes;
}

size_t elf_redirect_needs(GString *file, const GString *names, const gssize *offsets)
{
    size_t first_index = add_segment(file, names) - entry_value(file, DT_STRTAB);
    for (dynamic_entry *need = NULL; (need = next_entry(file, DT_NEEDED, need)); offsets++)
        if (*offsets >= 0) {
            rename_in_versions(file, name_at(file, need->d_un.d_val), first_index + (size_t)*offsets);
            need->d_un.d_val = first_index + (size_t)*offsets;
        }
    return file->len - names->len;
}

void elf_weaken_unique_symbols(GString *file)
{
    const file_header *header = header_of(file);
    const section *sections = header ? items_at(file, header->e_shoff, header->e_shnum, sizeof(section)) : NULL;
    for (int i = 0; sections && i < header->e_shnum; i++) {
        size_t count = sections[i].sh_type == SHT_DYNSYM ? sections[i].sh_size / sizeof(symbol) : 0;
        symbol *symbols = items_at(file, sections[i].sh_offset, count, sizeof *symbols);
        for (symbol *each = symbols; symbols && each < symbols + count; each++)
            if (ELF64_ST_BIND(each->st_info) == STB_GNU_UNIQUE)
                each->st_info = ELF64_ST_INFO(STB_WEAK, ELF64_ST_TYPE(each->st_info));
    }
}
