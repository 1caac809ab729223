/* fetch [--timeout MS] [--retries N] [--pause MS] URL: prints what an HTTP server has at URL.
 *
 * libsoup knows nothing of await, and needs no wrapper. Retrying is a `for` loop. */

#include <await.h>
#include <errno.h>
#include <libsoup/soup.h>
#include <locale.h>
#include <stdio.h>

#define LONGEST_PAUSE_MS 60000

/* The code of such an error is the HTTP status. */
#define STATUS_ERROR g_quark_from_static_string ("fetch-status")

typedef struct
{
  int timeout_ms;
  int retries;
  int pause_ms;
} Patience;

async static GBytes *
get (SoupSession *session, GUri *uri, GCancellable *cancellable, GError **error)
{
  g_autoptr (SoupMessage) message = soup_message_new_from_uri (SOUP_METHOD_GET, uri);
  g_autoptr (GBytes) body = await (aw_call (soup_session_send_and_read, session, error, message,
                                            G_PRIORITY_DEFAULT, cancellable));
  int status = soup_message_get_status (message);

  if (body == NULL || SOUP_STATUS_IS_SUCCESSFUL (status))
    return g_steal_pointer (&body);

  g_set_error (error, STATUS_ERROR, status, "%d %s", status, soup_status_get_phrase (status));
  return NULL;
}

/* aw_timeout returns only once the request has stopped, so that may borrow from here. */
async static GBytes *
get_in_time (SoupSession *session, GUri *uri, guint timeout_ms, GError **error)
{
  g_autoptr (GCancellable) work = g_cancellable_new ();
  g_autoptr (AwTask) request =
      aw_start (get (session, uri, aw_borrow (work), AW_ERROR), g_bytes_unref);

  if (!await (aw_timeout (request, timeout_ms, work, error)))
    return NULL;
  return aw_task_take (request, GBytes *, error);
}

static gboolean
may_pass (const GError *error)
{
  if (error->domain == STATUS_ERROR)
    return SOUP_STATUS_IS_SERVER_ERROR (error->code) || error->code == 429;
  return error->domain == G_IO_ERROR ||
         g_error_matches (error, G_RESOLVER_ERROR, G_RESOLVER_ERROR_TEMPORARY_FAILURE);
}

async static GBytes *
fetch (GUri *uri, Patience patience, GError **error)
{
  g_autoptr (SoupSession) session = soup_session_new_with_options ("timeout", 0, NULL);

  for (; patience.retries > 0; patience.retries--)
    {
      g_autoptr (GError) failure = NULL;
      GBytes *body = await (get_in_time (session, uri, patience.timeout_ms, &failure));

      if (body != NULL)
        return body;
      if (!may_pass (failure))
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return NULL;
        }

      g_printerr ("fetch: %s; trying again in %d ms\n", failure->message, patience.pause_ms);
      await (aw_delay (patience.pause_ms, NULL, NULL));
      patience.pause_ms = 2 * MIN (patience.pause_ms, LONGEST_PAUSE_MS / 2);
    }
  return await (get_in_time (session, uri, patience.timeout_ms, error));
}

static GUri *
parse_arguments (int argc, char **argv, Patience *patience, GError **error)
{
  const GOptionEntry entries[] = {
    { "timeout", 0, 0, G_OPTION_ARG_INT, &patience->timeout_ms, "Limit each attempt", "MS" },
    { "retries", 0, 0, G_OPTION_ARG_INT, &patience->retries, "Try again this often", "N" },
    { "pause", 0, 0, G_OPTION_ARG_INT, &patience->pause_ms, "The first pause; it doubles", "MS" },
    { 0 },
  };
  g_autoptr (GOptionContext) options = g_option_context_new ("URL");
  g_autoptr (GUri) uri = NULL;
  const char *problem;

  g_option_context_add_main_entries (options, entries, NULL);
  if (!g_option_context_parse (options, &argc, &argv, error))
    return NULL;

  uri = argc == 2 ? g_uri_parse (argv[1], SOUP_HTTP_URI_FLAGS, NULL) : NULL;
  if (patience->timeout_ms < 1 || patience->retries < 0 || patience->pause_ms < 0)
    problem = "The timeout must be positive, and the retries and the pause not negative";
  else if (uri == NULL || g_uri_get_host (uri) == NULL || *g_uri_get_host (uri) == '\0' ||
           !g_strv_contains ((const char *[]){ "http", "https", NULL }, g_uri_get_scheme (uri)))
    problem = "Give one http or https URL";
  else
    return g_steal_pointer (&uri);

  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, problem);
  return NULL;
}

int
main (int argc, char **argv)
{
  Patience patience = { .timeout_ms = 30000, .retries = 3, .pause_ms = 500 };
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) body = NULL;
  g_autoptr (GUri) uri = NULL;
  gsize size;

  setlocale (LC_ALL, "");
  uri = parse_arguments (argc, argv, &patience, &error);
  if (uri != NULL)
    body = aw_block_on (fetch (uri, patience, &error));
  if (body == NULL)
    {
      g_printerr ("fetch: %s\n", error->message);
      return uri == NULL ? 2 : 1;
    }

  size = g_bytes_get_size (body);
  if (size == 0 ||
      (fwrite (g_bytes_get_data (body, NULL), size, 1, stdout) && fflush (stdout) == 0))
    return 0;
  g_printerr ("fetch: Cannot write: %s\n", g_strerror (errno));
  return 1;
}
