#include <await.h>

typedef struct
{
  AwIteratorFunc produce;
} Source;

void close_source (Source *source);
