/* Something of each kind to call. The files that include this are compiled, and never linked. */
#pragma once

#include <await.h>

typedef async int (*Getter) (int n);

typedef struct
{
  int number;
  char name[8];
} Record;

async int get (int n);
async char *load (GCancellable *cancellable, GError **error);
async void use (gconstpointer data);
async void use_record (Record record);
async void use_file (GFile *file);
async Record get_record (void);
async void notify (GObject *object, gpointer data);
async void notify_or_fail (GObject *object, GError **error);

int plain (int n);
void plain_use (gconstpointer data);
Record make_record (void);
Record *new_record (void);
AwAwaiter make_awaiter (gpointer data);
void clear_record (Record *record);

void begin (gpointer object, GAsyncReadyCallback callback, gpointer data);
int end (gpointer object, GAsyncResult *result, GError **error);
