#include "splice.h"

#include "includes.h"
#include "regions.h"

#include <string.h>

typedef struct
{
  Unit *unit;
  bool for_reading;
  const char *const *search_path;
  GString *text;
  /* The first directive that no region has passed yet. */
  guint directive;
} Splicer;

static void
end_line (GString *text)
{
  if (text->len > 0 && text->str[text->len - 1] != '\n')
    g_string_append_c (text, '\n');
}

static void
append_place (const Splicer *self, GString *text, const char *file, guint line)
{
  g_autofree char *quoted = quote_string (file);

  if (!self->for_reading)
    g_string_append_printf (text, "#line %u %s\n", line, quoted);
}

static void
append_code (const Splicer *self, GString *text, guint token, const char *code)
{
  append_place (self, text, self->unit->tokens[token].file, self->unit->tokens[token].line);
  for (const char *end; *code != '\0'; code = *end == '\n' ? end + 1 : end)
    {
      end = code + strcspn (code, "\n");
      if (!self->for_reading || strncmp (code + strspn (code, " "), "#line ", 6) != 0)
        g_string_append_c (g_string_append_len (text, code, end - code), '\n');
    }
}

/* Copies from next to the last header that the directive names and that has moved. Returns the
 * rest. */
static const char *
move_includes (Splicer *self, const SourceLine *line, const char *next)
{
  const Source *source = self->unit->source;
  Lexer lexer = { line->argument.start, source->text + source->length };
  bool names_header = lexeme_is_any (line->directive, "include embed");

  for (Lexeme lexeme;
       (lexeme = lexer_next (&lexer)).kind != LEXEME_NEWLINE && lexeme.kind != LEXEME_END;)
    {
      g_autofree char *header = names_header && *lexeme.start == '"'
                                    ? find_moved_include (source, lexeme, self->search_path)
                                    : NULL;

      if (header != NULL)
        {
          g_string_append_len (self->text, next, lexeme.start - next);
          g_string_append_printf (self->text, "\"%s\"", header);
          next = lexeme.start + lexeme.length;
        }
      names_header = lexeme_is_any (lexeme, "__has_include __has_embed") ||
                     (names_header && lexeme_is (lexeme, "("));
    }
  return next;
}

static void
copy_lines (Splicer *self, guint start, guint end)
{
  const Source *source = self->unit->source;
  const char *next = source->text + source_get_line (source, start)->offset;

  if (start < end)
    append_place (self, self->text, source->path, start);
  for (guint number = start; number < end && self->search_path != NULL; number++)
    if (source_get_line (source, number)->directive.kind == LEXEME_NAME)
      next = move_includes (self, source_get_line (source, number), next);
  g_string_append_len (self->text, next,
                       source->text + source_get_line (source, end)->offset - next);
  end_line (self->text);
}

static bool
is_in_region (const Unit *unit, const Directive *directive, const Region *region)
{
  if (directive->next_token > region->start_token && directive->next_token < region->end_token)
    return true;
  return directive->file == unit->file && directive->line >= region->start_line &&
         directive->line < region->end_line;
}

/* Passes the directives up to a token. The region's pragmas that stand right before it go to the
 * code; those among other tokens are printed with them. Its macros are defined after the code. */
static void
pass_directives (Splicer *self, const Region *region, guint token, GString *code, GString *macros)
{
  for (; self->directive < self->unit->directives->len; self->directive++)
    {
      const Directive *directive =
          &g_array_index (self->unit->directives, Directive, self->directive);

      if (directive->next_token > token ||
          (directive->file == self->unit->file && directive->line >= region->end_line))
        break;
      if (!is_in_region (self->unit, directive, region))
        continue;
      if (!g_str_has_prefix (directive->text, "#pragma"))
        g_string_append_printf (macros, "%s\n", directive->text);
      else if (directive->next_token == token)
        g_string_append_printf (code, "%s\n", directive->text);
    }
}

/* Prints the rewrites, and a line at a time the tokens between them. */
static void
print_region (Splicer *self, const Region *region, GString *code, GString *macros)
{
  Unit *unit = self->unit;
  const Rewrite *rewrite = &g_array_index (unit->rewrites, Rewrite, region->start_rewrite);
  const Rewrite *end = rewrite + (region->end_rewrite - region->start_rewrite);

  for (guint first = region->start_token, last; first < region->end_token; first = last + 1)
    {
      guint limit = rewrite < end ? rewrite->first : region->end_token;

      pass_directives (self, region, first, code, macros);
      if (first == limit)
        {
          last = rewrite->last;
          append_code (self, code, first, (rewrite++)->text);
          continue;
        }

      last = first;
      while (last + 1 < limit && unit->tokens[last + 1].line == unit->tokens[first].line &&
             unit->tokens[last + 1].file == unit->tokens[first].file)
        last++;
      append_code (self, code, first, unit_print (unit, first, last));
    }
  pass_directives (self, region, region->end_token, code, macros);
}

static bool
is_for_generated_code (const char *name)
{
  return g_str_has_prefix (name, "AW_") || g_str_has_prefix (name, "aw_") ||
         g_str_has_prefix (name, "G_") || is_any_word (name, "NULL TRUE FALSE");
}

static void
note_macro (const Unit *unit, const char *name, GHashTable *seen, GPtrArray *names)
{
  gpointer key;

  if (g_hash_table_lookup_extended (unit->macros, name, &key, NULL) && g_hash_table_add (seen, key))
    g_ptr_array_add (names, key);
}

/* The code is expanded already. A second time, sa_handler would become
 * __sigaction_handler.__sigaction_handler.sa_handler. */
static GPtrArray *
find_macros_to_hide (const Unit *unit, const Region *region, const GString *code)
{
  /* Those that the macros of aw-generated.h name. */
  static const char *const fields[] = { "site", "state", "suspended", "watched" };
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *names = g_ptr_array_new ();
  Lexer lexer = lexer_init (code->str, code->len);

  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    note_macro (unit, fields[i], seen, names);
  for (guint i = region->start_token; i < region->end_token; i++)
    note_macro (unit, unit->tokens[i].text, seen, names);

  for (Lexeme lexeme; (lexeme = lexer_next (&lexer)).kind != LEXEME_END;)
    if (lexeme.kind == LEXEME_NAME)
      {
        g_autofree char *name = g_strndup (lexeme.start, lexeme.length);

        if (!is_for_generated_code (name))
          note_macro (unit, name, seen, names);
      }
  return names;
}

/* Both ends of a region are in branches that are taken. */
static void
balance_conditionals (Splicer *self, const Region *region)
{
  guint open = 0;

  for (guint number = region->start_line; number < region->end_line; number++)
    {
      Lexeme directive = source_get_line (self->unit->source, number)->directive;

      if (lexeme_is_any (directive, "if ifdef ifndef"))
        open++;
      else if (lexeme_is (directive, "endif") && open > 0)
        open--;
      else if (lexeme_is (directive, "endif"))
        g_string_append (self->text, "#endif\n");
    }
  for (; open > 0; open--)
    g_string_append (self->text, "#if 1\n");
}

static void
replace_region (Splicer *self, const Region *region)
{
  g_autoptr (GString) code = g_string_new (NULL);
  g_autoptr (GString) macros = g_string_new (NULL);
  g_autoptr (GPtrArray) hidden = NULL;

  print_region (self, region, code, macros);
  hidden = find_macros_to_hide (self->unit, region, code);

  for (guint i = 0; i < hidden->len; i++)
    g_string_append_printf (self->text, "#pragma push_macro (\"%s\")\n#undef %s\n",
                            (char *) hidden->pdata[i], (char *) hidden->pdata[i]);
  g_string_append (self->text, code->str);
  for (guint i = 0; i < hidden->len; i++)
    g_string_append_printf (self->text, "#pragma pop_macro (\"%s\")\n", (char *) hidden->pdata[i]);
  g_string_append (self->text, macros->str);
  balance_conditionals (self, region);
}

GString *
splice_rewrites (Unit *unit, bool for_reading, const char *const *search_path)
{
  g_autoptr (GArray) regions = find_regions (unit);
  Splicer self = { .unit = unit, .for_reading = for_reading, .search_path = search_path };
  guint line = 1;

  if (unit->errors->len > 0)
    return NULL;

  self.text = g_string_new (NULL);
  for (guint i = 0; i < regions->len; i++)
    {
      const Region *region = &g_array_index (regions, Region, i);

      copy_lines (&self, line, region->start_line);
      replace_region (&self, region);
      line = region->end_line;
    }
  copy_lines (&self, line, source_count_lines (unit->source) + 1);
  return self.text;
}
