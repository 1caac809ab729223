#include "../subjects.h"

typedef struct
{
  int *number;
} Holder;

async void use_holder (Holder holder);

void
arguments (int parameter, gboolean flag, AwTask *task)
{
  g_autoptr (GFile) file = g_file_new_for_path ("a");
  g_autofree char *text = g_strdup ("a");
  g_autofree Record *held = NULL;
  g_auto (GStrv) words = NULL;
  GError *error = NULL;
  Record record;
  char buffer[8], grid[2][8];

  /* At parameter: the task may outlive the local variable 'parameter' */
  aw_start (use (&parameter));
  /* At buffer: the task may outlive the local variable 'buffer' */
  aw_start (use (buffer));
  /* At buffer: the task may outlive the local variable 'buffer' */
  aw_start (use (&buffer[2]));
  /* At buffer: the task may outlive the local variable 'buffer' */
  aw_start (use ((void *) (buffer + 1)));
  /* At grid: the task may outlive the local variable 'grid' */
  aw_start (use (grid[1]));
  /* At grid: the task may outlive the local variable 'grid' */
  aw_start (use (*grid));
  /* At record: the task may outlive the local variable 'record' */
  aw_start (use (&record.number));
  /* At record: the task may outlive the local variable 'record' */
  aw_start (use (record.name));
  /* At buffer: the task may outlive the local variable 'buffer' */
  aw_start (use (flag ? "a" : buffer));
  /* At (Record): the task may outlive this temporary object */
  aw_start (use (&(Record){ 1 }));
  /* At (int: the task may outlive this temporary object */
  aw_start (use ((int[]){ 1, 2 }));
  /* At make_record: the task may outlive this temporary object */
  aw_start (use (make_record ().name));
  /* At parameter: the task may outlive the local variable 'parameter' */
  aw_start (use_holder ((Holder){ .number = &parameter }));
  /* At file): the task may outlive the local variable 'file' */
  aw_start (use_file (file));
  /* At file: the task may outlive the local variable 'file' */
  aw_start (use (G_OBJECT (file)));
  /* At text: the task may outlive the local variable 'text' */
  aw_start (use (text));
  /* At words: the task may outlive the local variable 'words' */
  aw_start (use (words));
  /* At held: the task may outlive the local variable 'held' */
  aw_start (use (held->name));
  /* At error: the task may outlive the local variable 'error' */
  aw_start (load (NULL, &error), g_free);
  /* At text: the task may outlive the local variable 'text' */
  aw_start (aw_run (plain_use (text)));
  /* At error: the task may outlive the local variable 'error' */
  aw_start (aw_run_cancellable (plain (1), NULL, &error));
  /* At error: the task may outlive the local variable 'error' */
  aw_start (aw_join (task, int, &error));
  /* At file: the task may outlive the local variable 'file' */
  aw_start (aw_gio (begin (file, AW_READY), end (NULL, AW_RESULT, AW_ERROR)));
  /* At error: the task may outlive the local variable 'error' */
  aw_start (aw_gio (begin (NULL, AW_READY), end (NULL, AW_RESULT, &error)));

  /* At text: the task would free what this function also releases */
  aw_start (use (aw_own (text, g_free)));
  /* At buffer: the task would free what this function also releases */
  aw_start (use (aw_own (buffer, g_free)));
  /* At file,: the task would free what this function also releases */
  aw_start (use_file (aw_own (file, g_object_unref)));
}

void
through_variables (int parameter, gboolean flag)
{
  char buffer[8], other[8];
  int *pointer = &parameter, *literal = (int[]){ 1 };
  char *cursor = NULL, *copy;

  if (flag)
    cursor = buffer;
  else
    (cursor) = &other[1];
  cursor++;
  cursor += sizeof &cursor / 8;
  copy = cursor + 1;

  /* At pointer: the task may outlive the local variable 'parameter' */
  aw_start (use (pointer));
  /* At literal: the task may outlive the temporary object that this points to */
  aw_start (use (literal));
  /* At &: the task may outlive the local variable 'buffer' */
  aw_start (use (&copy[1]));
  /* At copy: the task would free what this function also releases */
  aw_start (use (aw_own (copy, g_free)));
}

gpointer unwrap (GAsyncResult *result, gconstpointer data);

void
beside_the_result (gpointer data)
{
  /* At data: 'data' is in one argument with AW_RESULT, which the task evaluates elsewhere */
  aw_start (aw_gio (begin (NULL, AW_READY), end (NULL, unwrap (AW_RESULT, data), NULL)));
  /* At use: 'use' is in one argument with AW_RESULT, which the task evaluates elsewhere */
  aw_block_on (aw_gio (begin (NULL, AW_READY), end (NULL, unwrap (AW_RESULT, use), NULL)));
  /* At aw_own: 'aw_own' is in one argument with AW_RESULT, which the task evaluates elsewhere */
  aw_start (aw_gio (begin (NULL, AW_READY), end (NULL, aw_own (AW_RESULT, g_free), NULL)));
}

async void
gifts (char *text, int count)
{
  /* At count: the value of 'aw_own' is not a pointer */
  aw_start (get (aw_own (count, g_free)));
  /* At count: this is not a free function */
  aw_start (use (aw_own (text, count)));
  /* At use): this is not a free function */
  aw_start (use (aw_own (text, use)));
  /* At aw_own: 'aw_own' has no free function */
  aw_start (use (aw_own (text, AW_BORROWED)));
  /* At aw_own: 'aw_own' cannot stand here */
  await (use (aw_own (text, g_free)));
  /* At aw_own: 'aw_own' cannot stand here */
  aw_start (use (g_strchomp (aw_own (text, g_free))));
  /* At AW_ERROR: 'AW_ERROR' cannot stand here */
  await (load (NULL, AW_ERROR));
  /* At AW_ERROR: 'AW_ERROR' cannot stand here */
  aw_block_on (load (NULL, AW_ERROR));
  /* At AW_ERROR: 'AW_ERROR' cannot stand here */
  aw_start (load (NULL, count ? AW_ERROR : NULL), g_free);
}

void
results (AwTask *task, char *text)
{
  /* At aw_start: the task's result is a pointer, and nothing says how to free it */
  aw_start (load (NULL, AW_ERROR));
  /* At aw_start: the task's result is a pointer, and nothing says how to free it */
  aw_start (aw_run (g_get_home_dir ()));
  /* At g_free: the task's result needs no free function */
  aw_start (get (1), g_free);
  /* At text: this is not a free function */
  aw_start (load (NULL, AW_ERROR), text);
  /* At g_string_free: this is not a free function */
  aw_start (load (NULL, AW_ERROR), g_string_free);
  /* At g_free: the result of 'aw_join' belongs to the task that is joined */
  aw_start (aw_join (task, char *, AW_ERROR), g_free);
}
