#include <await.h>

async char *load (const char *name, GError **error);
async gboolean is_empty (const char *name);

async gboolean
is_empty (const char *name)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = await (load (name, &error));

  if (text == NULL)
    return FALSE;
  return await (aw_run (strlen (text))) == 0;
}
