#include "aw-async-result.h"

#include "aw-task.h"

static void
complete_cb (AwTask *task, gpointer result)
{
  g_task_return_boolean (result, TRUE);
}

void
aw_task_to_async (AwTask *self, gpointer source_object, GAsyncReadyCallback callback, gpointer data)
{
  GTask *result;

  g_return_if_fail (self != NULL);

  result = g_task_new (source_object, NULL, callback, data);
  g_task_set_source_tag (result, aw_task_to_async);
  g_task_set_task_data (result, self, (GDestroyNotify) aw_task_unref);
  aw_task_then (self, complete_cb, result, g_object_unref);
}

AwTask *
aw_task_from_async_result (GAsyncResult *result)
{
  g_return_val_if_fail (g_async_result_is_tagged (result, aw_task_to_async), NULL);

  return g_task_get_task_data (G_TASK (result));
}
