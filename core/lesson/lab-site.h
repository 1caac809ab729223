/* A tiny web site on the loopback interface, for lessons to fetch from. It answers the line
 * "GET uri" with a page of one line, and resets the connection if it has no such page. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Its pages are numbered from 1. */
#define LAB_SITE_PAGES 5

typedef struct LabSite LabSite;

/* It serves from a thread of its own, one request at a time, and each takes the latency. */
LabSite *lab_site_new (guint latency_ms, GError **error);
void lab_site_free (LabSite *self);

char *lab_site_dup_uri (LabSite *self, int page);

/* A client that asks no proxy, so requests stay on this machine. */
GSocketClient *lab_site_get_client (LabSite *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LabSite, lab_site_free)

G_END_DECLS
