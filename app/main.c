#include "lab-application.h"
#include "lab-data.h"

#include <locale.h>

int
main (int argc, char **argv)
{
  g_autoptr (LabApplication) application = NULL;

  setlocale (LC_ALL, "");
  /* Our text is UTF-8, and GLib would print question marks for it in the C locale. */
  if (g_str_equal (setlocale (LC_CTYPE, NULL), "C"))
    setlocale (LC_CTYPE, "C.UTF-8");
  gtk_disable_setlocale ();
  lab_data_bind_translations ();
  g_set_application_name ("Await Lab");

  application = lab_application_new ();
  return lab_application_run (application, argc, argv);
}
