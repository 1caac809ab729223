#include <await.h>

typedef struct
{
  AwIteratorFunc produce;
} Source;
