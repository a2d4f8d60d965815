/* Code can be unloaded only if nothing points into it. What it has handed to GLib or to another
 * library cannot be seen, but the functions that it calls can. */
#include "types/code-private.h"

#include <dlfcn.h>
#include <gelf.h>

static const char calls_back[] = "add_listener$|^dio_(port|watch)_|^g_(timeout|idle)_add|"
                                 "^g_(source|thread|signal|task)_|^pthread_create$";

/* A container may hold such a pointer, but only a state or a global leads to it. */
static const char harmless[] =
    "^dio_(?!.*_func$)(data|document|draw_list|entity|error|guide|health|image|instance|key|light|"
    "mesh|object|parameter|pose|property|renderable|rotation|scene|template|type|value|view)_|"
    "^g_(array|ascii|assertion|hash_table|list|ptr_array|queue|rand|random|slist|string|utf8)_|"
    "^g_(free|malloc|realloc|memdup|str|snprintf|set_error|error_|clear_|propagate_|d?n?gettext|"
    "print$|printerr$|log$|return_if_fail|get_monotonic_time|get_real_time)|"
    "^(__)?(mem|str(?!tok)|[fs]?n?printf|f?puts|putchar|fputc|fwrite|fflush|stdout|stderr|"
    "d?c?n?gettext|bindtextdomain|isoc\\d+_)|^(malloc|calloc|realloc|free|qsort|s?rand|abort|time)$"
    "|"
    "^_(ITM_|_(asan|ubsan|tsan|assert_fail|cxa_finalize|gmon_start|stack_chk|errno_location))";

static gboolean is_of_math_library (const char *name) {
  Dl_info found;
  const void *symbol = dlsym (RTLD_DEFAULT, name);
  return symbol != NULL && dladdr (symbol, &found) && strstr (found.dli_fname, "/libm.so") != NULL;
}

static DioImports judge_table (Elf *elf, Elf_Scn *section, const GElf_Shdr *header) {
  g_autoptr (GRegex) calling = g_regex_new (calls_back, G_REGEX_RAW, 0, NULL);
  g_autoptr (GRegex) known = g_regex_new (harmless, G_REGEX_RAW, 0, NULL);
  Elf_Data *symbols = elf_getdata (section, NULL);
  DioImports verdict = DIO_IMPORTS_HARMLESS;
  GElf_Sym symbol;
  for (int i = 1; gelf_getsym (symbols, i, &symbol) != NULL; i++) {
    const char *name = elf_strptr (elf, header->sh_link, symbol.st_name);
    if (symbol.st_shndx != SHN_UNDEF || name == NULL)
      continue;
    if (g_regex_match (calling, name, 0, NULL))
      return DIO_IMPORTS_CALL_BACK;
    if (!g_regex_match (known, name, 0, NULL) && !is_of_math_library (name))
      verdict = DIO_IMPORTS_UNKNOWN;
  }
  return verdict;
}

DioImports dio_imports_judge (GBytes *library) {
  elf_version (EV_CURRENT);
  Elf *elf = elf_memory ((char *) g_bytes_get_data (library, NULL), g_bytes_get_size (library));
  DioImports verdict = DIO_IMPORTS_UNKNOWN;
  GElf_Shdr header;
  for (Elf_Scn *section = NULL; (section = elf_nextscn (elf, section)) != NULL;)
    if (gelf_getshdr (section, &header) != NULL && header.sh_type == SHT_DYNSYM)
      verdict = judge_table (elf, section, &header);
  elf_end (elf);
  return verdict;
}
