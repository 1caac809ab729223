/* Near misses of what the files in invalid/ are refused for. */

#include "subjects.h"

typedef struct
{
  Getter getter;
  int aw_state;
  gpointer data;
} Table;

async static int even (int n) G_GNUC_UNUSED, odd (int n);
async G_GNUC_WARN_UNUSED_RESULT G_GNUC_MALLOC char *harmless (const char *text)
    __attribute__ ((nonnull (1), cold, visibility ("default")));
async gboolean emit_records (AwEmitter *emitter, Record *record, GError **error);
async GObject *get_object (void);
async GMutex *get_mutex (void);

async void macros (GObject **slot);
async void short_lives (int n, GMutex *mutex);
async void jumps (int n);
async void owned (GObject *object, GFile *file, int n);
async void pointers (GObject *object, Table *table, gboolean flag);
void starts (Record *borrowed, int array[4], AwTask *task, GFile *file);
void pointers_that_may_last (char *parameter, gboolean flag);
void find_text (char **text);

async static int
even (int n)
{
  return n == 0 || await (odd (n - 1));
}

async static int
odd (int n)
{
  return n != 0 && await ((even (n - 1)));
}

async void
macros (GObject **slot)
{
  __typeof__ (get (1)) n = sizeof (get (1)) + sizeof (await (get (1)));

  g_assert_cmpint (await (even (n)), ==, 1);
  g_assert_true (await (get (n)));
  g_set_object (slot, await (get_object ()));
  g_object_unref (g_object_ref (await (get_object ())));
  g_object_unref (G_OBJECT (await (get_object ())));
  plain (_Generic(get (1), int : 1));
}

async void
short_lives (int n, GMutex *mutex)
{
  {
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (await (get_mutex ()));
    int array[n];

    plain_use (locker);
    plain_use (array);
  }
  g_mutex_lock (mutex);
  g_mutex_unlock (mutex);
  await (aw_yield ());
  g_mutex_lock (mutex);
  g_mutex_unlock (mutex);
  plain_use (g_alloca (n));
}

async void
jumps (int n)
{
  while (({
    for (;;)
      break;
    await (get (n));
  }))
    n += ({
      if (n > 1)
        continue;
      1;
    });
}

async void
owned (GObject *object, GFile *file, int n)
{
  GCancellable *cancellable = aw_owner (object);

  switch (n)
    {
    case 1:
      await (aw_gio ((begin (await (get_object ()), AW_READY)), (end (file, AW_RESULT, NULL))));
      break;
    default:
      await (aw_gio (begin (file, AW_READY), g_task_propagate_int (G_TASK (AW_RESULT), NULL)));
      await (aw_run_cancellable ((get (1)), cancellable, NULL));
    }
}

async void
pointers (GObject *object, Table *table, gboolean flag)
{
  Getter *many = table->data;

  table->getter = flag ? get : NULL;
  many[0] = &odd;
  many[1] = NULL;
  if (table->getter != NULL && table->getter != get && many[0])
    table->aw_state = await ((*table->getter) (1)) + await (many[0](1));

  g_signal_connect (object, "a", G_CALLBACK (notify), NULL);
  g_signal_handlers_disconnect_by_func (object, notify, NULL);
  g_object_connect (object, "signal::a", notify, NULL, NULL);
  g_signal_connect (object, "a", G_CALLBACK (flag ? notify : NULL), NULL);
  aw_iterator_free (aw_iterator_new ((AwIteratorFunc) emit_records, NULL, NULL, NULL));
}

void
starts (Record *borrowed, int array[4], AwTask *task, GFile *file)
{
  static char lasting[8];
  g_autofree char *text = g_strdup ("a");
  g_autofree Record *held = new_record ();
  Record record = { 0 };
  char buffer[8] = "";

  aw_task_unref (aw_start (use (lasting)));
  aw_task_unref (aw_start (use ("literal")));
  aw_task_unref (aw_start (use (array)));
  aw_task_unref (aw_start (use (&borrowed->number)));
  aw_task_unref (aw_start (use (borrowed->name)));
  aw_task_unref (aw_start (use_record (record)));
  aw_task_unref (aw_start (use_record ((Record){ .number = 1 })));
  aw_task_unref (aw_start (get (buffer[0] + held->number + (int) strlen (text))));
  aw_task_unref (aw_start (use (aw_borrow (buffer))));
  aw_task_unref (aw_start (use (aw_borrow (&record))));
  aw_task_unref (aw_start (use ((char *) aw_borrow (text))));
  aw_task_unref (aw_start (use (aw_own (g_strdup (buffer), g_free))));
  aw_task_unref (aw_start (use ((char *) aw_own (g_steal_pointer (&text), g_free))));
  aw_task_unref (aw_start (use_file (aw_own (g_object_ref (file), g_object_unref))));
  aw_task_unref (aw_start (use (aw_own (&record, clear_record))));
  aw_task_unref (aw_start (load (NULL, AW_ERROR), g_free));
  aw_task_unref (aw_start (get_record ()));
  aw_task_unref (aw_start (get_record (), clear_record));
  aw_task_unref (aw_start (aw_run (g_get_home_dir ()), AW_BORROWED));
  aw_task_unref (aw_start (aw_run_cancellable (load (NULL, AW_ERROR), NULL, AW_ERROR), g_free));
  aw_task_unref (aw_start (aw_join (task, char *, AW_ERROR), AW_BORROWED));
  aw_task_unref (aw_start (aw_take (task, char *, AW_ERROR), g_free));
  aw_task_unref (aw_start (aw_awaiter (make_awaiter (NULL), int, AW_ERROR)));
  aw_task_unref (aw_start (aw_gio (begin (file, AW_READY), end (file, AW_RESULT, AW_ERROR))));
  aw_task_unref (
      aw_start (aw_gio (begin (file, AW_READY), end (file, G_ASYNC_RESULT (AW_RESULT), NULL))));
  aw_block_on (use (buffer));
}

void
pointers_that_may_last (char *parameter, gboolean flag)
{
  char buffer[8] = "";
  g_autofree char *text = g_strdup ("a");
  char *replaced = buffer, *found = buffer, *copied, *stolen = text, *not_yet = NULL;
  char *chosen = (char *) (flag ? buffer : parameter), *lent = aw_borrow (buffer);

  if (flag)
    parameter = buffer;
  else
    aw_start (use (flag ? chosen : parameter));

  for (int i = 0; i < 2; i++)
    {
      copied = replaced;
      if (i > 0)
        aw_start (use (copied));
      replaced = g_get_prgname () != NULL ? "a" : "b";
    }

  find_text (&found);
  text = NULL;
  aw_start (use (found));
  aw_start (use (lent));
  aw_start (use (aw_own (stolen, g_free)));
  aw_start (use (not_yet));
  not_yet = buffer;
  aw_start (use (aw_borrow (not_yet)));
}
