#include "result.h"

static int
compare_results (gconstpointer a, gconstpointer b)
{
  double difference = ((const BenchResult *)a)->took.wall - ((const BenchResult *)b)->took.wall;
  return (difference > 0) - (difference < 0);
}

BenchResult
bench_get_median (BenchResult *results, guint n)
{
  qsort (results, n, sizeof (BenchResult), compare_results);
  return results[n / 2];
}
