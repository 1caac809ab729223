/* A frame's saved locals as text, for traces and for aw_print_tasks(). */

#include "aw-variables-private.h"

#include <string.h>

static void
append_value (GString *text, const AwVariable *variable, gconstpointer address)
{
  union
  {
    guint8 u8;
    guint16 u16;
    guint32 u32;
    guint64 u64;
    float f;
    double d;
    gpointer pointer;
  } value = { .u64 = 0 };
  gsize size = variable->size;
  char digits[G_ASCII_DTOSTR_BUF_SIZE] = "NULL";
  guint64 bits;
  guint64 sign;

  if (size == 0 || size > sizeof value || variable->kind == AW_KIND_OTHER)
    {
      g_string_append (text, "{…}");
      return;
    }

  memcpy (&value, address, size);
  bits = size == 1 ? value.u8 : size == 2 ? value.u16 : size == 4 ? value.u32 : value.u64;
  sign = (guint64) 1 << (8 * size - 1);

  if (variable->kind == AW_KIND_SIGNED)
    g_snprintf (digits, sizeof digits, "%" G_GINT64_FORMAT, (gint64) ((bits ^ sign) - sign));
  else if (variable->kind == AW_KIND_UNSIGNED)
    g_snprintf (digits, sizeof digits, "%" G_GUINT64_FORMAT, bits);
  else if (variable->kind == AW_KIND_FLOAT)
    g_ascii_formatd (digits, sizeof digits, "%g", size == sizeof (float) ? value.f : value.d);
  else if (value.pointer != NULL)
    g_snprintf (digits, sizeof digits, "%p", value.pointer);
  g_string_append (text, digits);
}

char *
aw_frame_describe_variables (const AwFrame *frame)
{
  GString *text = g_string_new (NULL);

  for (const AwVariable *variable = frame->site->variables;
       variable != NULL && variable->name != NULL; variable++)
    {
      const char *base = (const char *) frame;

      if (variable->block != 0)
        memcpy (&base, base + variable->block, sizeof base);
      g_string_append (text, text->len > 0 ? ", " : "");
      g_string_append (g_string_append (text, variable->name), " = ");
      append_value (text, variable, base + variable->offset);
    }
  return g_string_free (text, FALSE);
}
