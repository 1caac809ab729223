#include "aw-debug-private.h"

#include "aw-chain-private.h"
#include "aw-variables-private.h"

#include <stdio.h>

/* Defined only in a process that runs under a sanitizer, however this library was built. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
extern gsize __sanitizer_get_current_allocated_bytes (void) __attribute__ ((weak));

guint aw_debug_flags;

/* Not with g_printerr(), which spoils UTF-8 in a program that has set no locale. */
static void
print_runner (gpointer block, gpointer data)
{
  AwRunner *runner = block;
  AwTask *task = &runner->task;
  guint *count = data;
  const AwPlace *place;

  if (aw_load_relaxed (&task->references) == 0 || aw_task_is_complete (task) || task->top == NULL)
    return;

  (*count)++;
  place = &aw_task_get_origin (task)->place;
  fprintf (stderr, "Task %s, started at %s:%u, resumes on \"%s\"\n", place->name, place->file,
           place->line, aw_continuation_get_context (&runner->continuation)->name);

  for (const AwFrame *frame = task->top; frame != NULL; frame = frame->caller)
    {
      g_autofree char *variables = aw_frame_describe_variables (frame);

      place = &frame->site->place;
      if (place->file != NULL)
        fprintf (stderr, "  %s (%s) at %s:%u\n", place->name, variables, place->file, place->line);
      else if (place->name != NULL)
        fprintf (stderr, "  %s\n", place->name);
    }
}

void
aw_print_tasks (void)
{
  guint count = 0;

  aw_memory_foreach_runner (print_runner, &count);
  fprintf (stderr, "%u suspended %s\n", count, count == 1 ? "task" : "tasks");
}

/* Early, so that it also precedes a program's own constructors in a static build. */
__attribute__ ((constructor (101))) static void
read_debug_flags (void)
{
  static const GDebugKey keys[] = { { "malloc", AW_DEBUG_MALLOC }, { "tasks", AW_DEBUG_TASKS } };

  aw_debug_flags = g_parse_debug_string (secure_getenv ("AW_DEBUG"), keys, G_N_ELEMENTS (keys));
  if (__sanitizer_get_current_allocated_bytes != NULL)
    aw_debug_flags |= AW_DEBUG_MALLOC;
  if (aw_debug_flags & AW_DEBUG_TASKS)
    atexit (aw_print_tasks);
}
