/* Cleanup attributes would fire at a suspension, so they become calls. A return goes down a ladder
 * of labels, one for each variable, which keeps the output linear:
 *
 *   aw_exit_2: cleanup (&b);
 *   aw_exit_1: cleanup (&a);
 *   aw_exit:   return aw_result;
 */

#include "diagnostics.h"
#include "lowering.h"

/* Any other jump has its own copy of the calls, so many jumps past many variables are quadratic. */
#define MAX_CLEANUPS 100000

static Variable *
find_cleaned (const Variable *scope)
{
  return scope != NULL ? scope->last_cleaned : NULL;
}

static void
emit_ladder (Function *self, Variable *from, const Variable *scope, bool with_labels)
{
  for (Variable *variable = from; variable != NULL && variable != find_cleaned (scope);
       variable = find_cleaned (variable->outer))
    {
      if (with_labels && variable->exit_label != NULL)
        output_add_label (self->output, unit_printf (self->unit, "%s:", variable->exit_label));
      emit (self, "%s (&%s);", variable->cleanup, variable->text);
      self->n_cleanups++;
    }
}

void
emit_cleanups (Function *self, const Variable *scope)
{
  if (!self->is_async || self->n_cleanups > MAX_CLEANUPS)
    return;

  emit_ladder (self, find_cleaned (self->scope), scope, false);
}

static const char *
use_exit (Function *self, const Variable *scope)
{
  Variable *variable = find_cleaned (scope);

  if (variable == NULL)
    {
      self->has_exit = true;
      return "aw_exit";
    }

  if (variable->exit_label == NULL)
    variable->exit_label = function_new_name (self, "aw_exit");
  return variable->exit_label;
}

const char *
get_exit_label (Function *self)
{
  return use_exit (self, self->scope);
}

/* The innermost variable that a return goes to, of those inside the scope. */
static Variable *
find_first_exit (const Function *self, const Variable *scope)
{
  for (Variable *variable = find_cleaned (self->scope); variable != find_cleaned (scope);
       variable = find_cleaned (variable->outer))
    if (variable->exit_label != NULL)
      return variable;
  return NULL;
}

void
emit_scope_end (Function *self, Mark mark, bool is_reached)
{
  Variable *first_exit = find_first_exit (self, mark.scope);

  if (is_reached)
    emit_cleanups (self, mark.scope);

  if (first_exit != NULL)
    {
      if (is_reached)
        {
          emit (self, "if (0)");
          output_open_body (self->output);
        }
      emit_ladder (self, first_exit, mark.scope, true);
      emit (self, "goto %s;", use_exit (self, mark.scope));
      if (is_reached)
        output_close_body (self->output);
    }
  function_leave_scope (self, mark);
}

static void
emit_exit (Function *self, Variable *from)
{
  emit_ladder (self, from, NULL, true);
  if (self->has_exit)
    output_add_label (self->output, "aw_exit:");
  machine_emit_epilogue (self);
  emit (self, self->has_result ? "return aw_result;" : "return;");
}

/* A function that may end with no value keeps that path, so that the compiler warns of it. */
void
emit_function_end (Function *self, guint token, bool may_fall_off)
{
  Variable *first_exit = find_first_exit (self, NULL);

  if (self->n_cleanups > MAX_CLEANUPS)
    report (self->unit, token, "split it, or leave by `return`, which shares them",
            "the jumps in this function would need more than %d calls of cleanups", MAX_CLEANUPS);

  if (!may_fall_off)
    {
      emit_exit (self, find_cleaned (self->scope));
      return;
    }

  emit_cleanups (self, NULL);
  machine_emit_epilogue (self);
  if (first_exit != NULL || self->has_exit)
    {
      emit (self, "if (0)");
      output_open_body (self->output);
      emit_exit (self, first_exit);
      output_close_body (self->output);
    }
}
