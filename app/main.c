#include "lab-application.h"
#include "lab-data.h"

int
main (int argc, char **argv)
{
  g_autoptr (LabApplication) application = NULL;

  lab_data_set_locale ();
  gtk_disable_setlocale ();
  g_set_application_name ("Await Lab");

  application = lab_application_new ();
  return lab_application_run (application, argc, argv);
}
