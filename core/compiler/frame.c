/* An await site: the frame, and the code that fills it and later empties it.
 *
 *   if (AW_SUSPENDED (aw_chain))
 *     {
 *       struct { AwFrame aw_head; AW_SLOT (n); } *aw_frame;
 *       aw_frame = aw_chain_push_new (…);  AW_SAVE (n);  return 0;
 *     aw_resume_1:
 *       aw_frame = aw_resumed;  AW_RESTORE (n);  aw_chain_delete (aw_chain, aw_frame);
 *     }
 */

#include "function.h"

/* Traces show only the innermost pinned variables, which keeps the output linear. */
#define MAX_PINNED_SHOWN 16

static int
get_alignment (const Variable *variable)
{
  return type_is_scalar (variable->type) || type_is_record (variable->type)
             ? (int) clang_Type_getAlignOf (variable->type)
             : (int) sizeof (gpointer);
}

static int
compare_alignments (gconstpointer a, gconstpointer b)
{
  return get_alignment (*(Variable *const *) b) - get_alignment (*(Variable *const *) a);
}

static int
compare_declarations (gconstpointer a, gconstpointer b)
{
  return (int) (*(Variable *const *) a)->depth - (int) (*(Variable *const *) b)->depth;
}

/* "AW_SAVE (a); AW_SAVE (b); " */
static const char *
for_each_saved (Unit *unit, const Site *site, const char *macro)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < site->saved->len; i++)
    g_string_append_printf (text, "%s%s (%s);", i > 0 ? " " : "", macro,
                            ((Variable *) site->saved->pdata[i])->text);
  return unit_take (unit, g_string_free (text, FALSE));
}

static GPtrArray *
find_shown (const Site *site)
{
  GPtrArray *shown = g_ptr_array_new ();

  for (Variable *variable = site->pinned; variable != NULL && shown->len < MAX_PINNED_SHOWN;
       variable = variable->outer_pinned)
    g_ptr_array_add (shown, variable);
  for (guint i = 0; i < site->saved->len; i++)
    if (((Variable *) site->saved->pdata[i])->declaration != NULL)
      g_ptr_array_add (shown, site->saved->pdata[i]);

  g_ptr_array_sort (shown, compare_declarations);
  return shown;
}

/* Returns the table's name. */
static const char *
write_variables (Unit *unit, const Site *site)
{
  g_autoptr (GPtrArray) shown = find_shown (site);

  if (shown->len == 0)
    return "NULL";

  output_add_layout (site->output, "static const AwVariable aw_variables[] = {");
  for (guint i = 0; i < shown->len; i++)
    {
      const Variable *variable = shown->pdata[i];
      bool is_pinned = variable->member != NULL;

      output_add_layout (site->output, unit_printf (unit, "  AW_%s_VARIABLE (\"%s\", %s, %s),",
                                                    is_pinned ? "PINNED" : "SAVED", variable->name,
                                                    is_pinned ? variable->member : variable->text,
                                                    type_get_kind_name (variable->type)));
    }
  output_add_layout (site->output, "  { 0 },");
  output_add_layout (site->output, "};");
  return "aw_variables";
}

static void
write_declarations (Function *self, const Site *site, guint state)
{
  Unit *unit = self->unit;
  g_autofree char *awaited = quote_string (site->awaited);
  const char *slots = for_each_saved (unit, site, "AW_SLOT");
  const char *variables;

  output_add_layout (site->output, unit_printf (unit, "struct { AwFrame aw_head; %s%s} *aw_frame;",
                                                slots, *slots != '\0' ? " " : ""));
  variables = write_variables (unit, site);
  output_printf (site->output,
                 "static const AwSite aw_site = { %s__resume, sizeof *aw_frame, %s, %u,\n"
                 "{ \"%s\", __FILE__, %u }, %s, %s };",
                 self->name, site->flags, state, self->title, unit->tokens[site->token].line,
                 awaited, variables);
  output_add_layout (site->output, "");
}

void
site_write (Function *self, const Site *site, guint state)
{
  Output *output = site->output;

  g_ptr_array_sort (site->saved, compare_alignments);
  output_add (output, "if (AW_SUSPENDED (aw_chain))");
  output_open_body (output);
  write_declarations (self, site, state);

  output_printf (output, "aw_frame = %s (aw_chain, &aw_site, __alignof__ (*aw_frame));",
                 self->shortcut != NULL ? "aw_chain_push_cold" : "aw_chain_push_new");
  if (site->saved->len > 0)
    output_add (output, for_each_saved (self->unit, site, "AW_SAVE"));
  if (type_is_void (self->result_type))
    output_add (output, "return;");
  else
    output_printf (output, "return %s;", function_get_zero (self, self->result_type, site->token));

  output_add_label (output, unit_printf (self->unit, "aw_resume_%u:", state));
  output_add (output, "aw_frame = aw_resumed;");
  if (site->saved->len > 0)
    output_add (output, for_each_saved (self->unit, site, "AW_RESTORE"));
  output_add (output, "aw_chain_delete (aw_chain, aw_frame);");
  if (site->result != NULL)
    output_printf (output, "aw_chain_collect (aw_chain, (void *) &%s, sizeof %s);", site->result,
                   site->result);
  output_close_body (output);
}
