#include "model/threads/metadata.h"
#include "views/view.h"

static const PpViewOption options[] = {
  { "differing", N_ ("Only Keys That Differ"), PP_OPTION_TOGGLE, "0" },
  { NULL },
};

const PpView pp_view_metadata = {
  .name = "metadata",
  .title = N_ ("Metadata"),
  .uses = PP_USES_THREAD | PP_USES_SEARCH,
  .options = options,
  .tabulate = pp_metadata_tabulate,
};
