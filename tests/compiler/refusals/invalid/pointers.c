#include "../subjects.h"

typedef struct
{
  Getter getter;
  int (*plain_getter) (int n);
} Table;

async long get_long (int n);
async int get_sum (int a, int b);
async int get_two (long n);
void take_getter (Getter getter);
void take_plain (int (*getter) (int n));

/* At plain: a plain function is converted to a pointer to an async function */
Table positional = { plain };
/* At get }: 'get' returns a value, so it cannot be a plain callback */
Table designated = { .plain_getter = get };

void
handlers (GObject *object)
{
  /* At get: 'get' returns a value, so it cannot be a plain callback */
  g_signal_connect (object, "a", G_CALLBACK (get), NULL);
  /* At notify_or_fail: 'notify_or_fail' takes a GError **, so it cannot be a plain callback */
  g_signal_connect (object, "a", G_CALLBACK (notify_or_fail), NULL);
  /* At get: 'get' returns a value, so it cannot be a plain callback */
  g_object_connect (object, "signal::a", get, NULL, NULL);
  /* At get: 'get' returns a value, so it cannot be a plain callback */
  plain_use (&get);
  /* At use: 'use' returns nothing, and this callback must return a value */
  g_idle_add (G_SOURCE_FUNC (use), NULL);
}

Getter
conversions (GObject *object, Getter getter, gpointer data, Table *table, gboolean flag)
{
  /* At plain: a plain function is converted to a pointer to an async function */
  take_getter (plain);
  /* At plain: a plain function is converted to a pointer to an async function */
  getter = (Getter) plain;
  /* At data: a plain value is converted to a pointer to an async function */
  getter = data;
  /* At flag: a plain value is converted to a pointer to an async function */
  /* At getter :: a pointer to an async function is converted to a plain pointer */
  getter = flag ? getter : data;
  /* At getter: a pointer to an async function is converted to a plain pointer */
  take_plain (getter);
  /* At getter: a pointer to an async function is converted to a plain pointer */
  g_signal_connect (object, "a", G_CALLBACK (getter), NULL);
  /* At getter: a pointer to an async function is converted to a plain pointer */
  g_object_connect (object, "signal::a", getter, NULL, NULL);
  /* At get_long: this async function does not have the signature of the pointer */
  take_getter (get_long);
  /* At get_sum: this async function does not have the signature of the pointer */
  take_getter ((Getter) get_sum);
  /* At &: this conversion confuses async and plain functions */
  Getter *slot = &table->plain_getter;
  /* At take_plain: this conversion confuses async and plain functions */
  void (*take) (Getter) = take_plain;

  /* At get_two: this async function does not have the signature of the pointer */
  take_getter ((Getter) get_two);
  /* At flag: a pointer to an async function is converted to a plain pointer */
  take_plain (flag ? NULL : getter);

  /* At plain: a plain function is converted to a pointer to an async function */
  return plain;
}

async void
takes_nothing ()
{
  /* At 1: this argument has no parameter */
  await (takes_nothing (1));
}
