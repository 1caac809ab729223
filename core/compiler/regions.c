#include "regions.h"

#include "diagnostics.h"

#include <string.h>

static const Rewrite *
get_rewrite (const Unit *unit, guint i)
{
  return &g_array_index (unit->rewrites, Rewrite, i);
}

static bool
directive_names (const Source *source, const SourceLine *line, const char *name)
{
  Lexer lexer = lexer_init (source->text + line->offset, source->length - line->offset);
  Lexeme lexeme = lexer_next (&lexer);

  while (lexeme.kind != LEXEME_NEWLINE && lexeme.kind != LEXEME_END && !lexeme_is (lexeme, name))
    lexeme = lexer_next (&lexer);
  return lexeme.kind == LEXEME_NAME;
}

/* The cuts go by the preprocessor's line numbers, so those must be the file's own. And what stays
 * must mean the same to the compiler, which runs without __AWAITC__. */
bool
check_source (Unit *unit, guint token)
{
  const Source *source = unit->source;
  guint n_errors = unit->errors->len;

  for (guint number = 1; number <= source_count_lines (source); number++)
    {
      const SourceLine *line = source_get_line (source, number);

      if (lexeme_is (line->directive, "line") || line->directive.kind == LEXEME_NUMBER)
        report (unit, token, "remove it, or move the async code to a file of its own",
                "this cannot be rewritten, because of the #line on line %u", number);
      else if (line->directive.kind == LEXEME_NAME && directive_names (source, line, "__AWAITC__"))
        report (unit, token, "test a macro of your own: this one is not defined in the second pass",
                "this cannot be rewritten, because line %u depends on __AWAITC__", number);
    }
  return unit->errors->len == n_errors;
}

static void
check_order (Unit *unit)
{
  guint line = 0;

  for (guint i = 1; i < unit->n_tokens; i++)
    if (unit->tokens[i].file == unit->file)
      {
        /* A macro's arguments may come out in any order, but not from before the call. */
        if (unit->tokens[i].line < line)
          {
            report (unit, i, "move the repeated part to another file",
                    "a file with async code cannot include itself");
            return;
          }
        line = source_boundary_before (unit->source, unit->tokens[i].line);
      }
}

static void
check_rewrites (Unit *unit)
{
  for (guint i = 0; i < unit->rewrites->len; i++)
    {
      const Rewrite *rewrite = get_rewrite (unit, i);

      if (unit->tokens[rewrite->first].file != unit->file ||
          unit->tokens[rewrite->last].file != unit->file)
        report (unit, rewrite->first, "move all of it there",
                "this declaration must begin and end in the file that is compiled");
    }
}

static void
check_region (Unit *unit, const Region *region)
{
  for (guint number = region->start_line; number < region->end_line; number++)
    {
      const SourceLine *line = source_get_line (unit->source, number);

      /* The preprocessor does not tell what these did. */
      if (lexeme_is (line->directive, "pragma") &&
          lexeme_is_any (line->argument, "push_macro pop_macro"))
        report (unit, get_rewrite (unit, region->start_rewrite)->first,
                "use #undef and #define, or put the pair round the function",
                "this cannot be rewritten, because of the #pragma on line %u", number);
    }
}

/* Text that is cut out no longer advances __COUNTER__. GLib only makes throwaway names with it. */
static bool
relies_on_counter (const Unit *unit)
{
  for (guint i = 0; i < unit->directives->len; i++)
    {
      const char *text = g_array_index (unit->directives, Directive, i).text;

      if (strstr (text, "__COUNTER__") != NULL && !g_str_has_prefix (text, "#define G_") &&
          !g_str_has_prefix (text, "#define _G_"))
        return true;
    }
  return strstr (unit->source->text, "__COUNTER__") != NULL;
}

static bool
is_on_lines (const Unit *unit, guint token, const Region *region)
{
  return unit->tokens[token].file == unit->file && unit->tokens[token].line >= region->start_line &&
         unit->tokens[token].line < region->end_line;
}

static Region
find_region (const Unit *unit, guint rewrite)
{
  Region region = { .start_token = get_rewrite (unit, rewrite)->first,
                    .start_rewrite = rewrite,
                    .end_rewrite = rewrite };

  region.start_line = source_boundary_before (unit->source, unit->tokens[region.start_token].line);
  do
    {
      guint last = get_rewrite (unit, region.end_rewrite++)->last;

      region.end_line = source_boundary_after (unit->source, unit->tokens[last].line + 1);
      region.end_token = last + 1;
    }
  while (region.end_rewrite < unit->rewrites->len &&
         is_on_lines (unit, get_rewrite (unit, region.end_rewrite)->first, &region));

  while (is_on_lines (unit, region.start_token - 1, &region))
    region.start_token--;
  while (is_on_lines (unit, region.end_token, &region))
    region.end_token++;
  return region;
}

GArray *
find_regions (Unit *unit)
{
  GArray *regions = g_array_new (FALSE, FALSE, sizeof (Region));
  bool takes_the_rest;

  if (unit->rewrites->len == 0)
    return regions;

  check_order (unit);
  if (unit->errors->len == 0)
    check_rewrites (unit);

  takes_the_rest = relies_on_counter (unit);
  for (guint next = 0; next < unit->rewrites->len && unit->errors->len == 0;)
    {
      Region region = find_region (unit, next);

      if (takes_the_rest)
        {
          region.end_line = source_count_lines (unit->source) + 1;
          region.end_token = unit->n_tokens - 1;
          region.end_rewrite = unit->rewrites->len;
        }
      else
        check_region (unit, &region);
      g_array_append_val (regions, region);
      next = region.end_rewrite;
    }
  return regions;
}
