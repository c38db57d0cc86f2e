#include "stage.h"

#include "app/job.h"

PpTrial *
stage_trial_new (void)
{
  return pp_test_trial (
      "metrics TIME PAPI_FP_INS\n"
      "thread 0 0 0\n"
      "main [{app.c} {1,1}-{3,1}]; 1 6 1e6 10e6 0 4e9\n"
      "solve [{app.c} {4,1}-{6,1}]; 2 8 3e6 6e6 4e9 4e9\n"
      "MPI_Barrier(); 10 0 4e6 4e6 0 0; MPI\n"
      "io; 1 0 2e6 2e6 0 0; TAU_IO\n"
      "main [{app.c} {1,1}-{3,1}] => solve [{app.c} {4,1}-{6,1}]; 2 8 3e6 6e6 4e9 4e9\n"
      "main [{app.c} {1,1}-{3,1}] => solve [{app.c} {4,1}-{6,1}] => MPI_Barrier(); 8 0 3e6 3e6 0 0\n"
      "main [{app.c} {1,1}-{3,1}] => MPI_Barrier(); 2 0 1e6 1e6 0 0\n"
      "main [{app.c} {1,1}-{3,1}] => io; 1 0 2e6 2e6 0 0\n"
      "thread 1 0 0\n"
      "main [{app.c} {1,1}-{3,1}]; 1 4 1e6 10e6 0 4e9\n"
      "solve [{app.c} {4,1}-{6,1}]; 2 8 7e6 8.5e6 4e9 4e9\n"
      "MPI_Barrier(); 10 0 2e6 2e6 0 0; MPI\n"
      "main [{app.c} {1,1}-{3,1}] => solve [{app.c} {4,1}-{6,1}]; 2 8 7e6 8.5e6 4e9 4e9\n"
      "main [{app.c} {1,1}-{3,1}] => solve [{app.c} {4,1}-{6,1}] => MPI_Barrier(); 8 0 1.5e6 1.5e6 0 0\n"
      "main [{app.c} {1,1}-{3,1}] => MPI_Barrier(); 2 0 0.5e6 0.5e6 0 0\n");
}

Stage *
stage_new (GtkWidget *(*make) (PpSession *session))
{
  g_autoptr (PpTrial) trial = stage_trial_new ();
  Stage *self = g_new (Stage, 1);
  self->session = pp_session_new ();
  pp_session_add_trial (self->session, trial);
  self->pane = make (self->session);
  self->window
      = g_object_new (GTK_TYPE_WINDOW, "child", self->pane, "default-width", 1100, "default-height", 600, NULL);
  gtk_window_present (GTK_WINDOW (self->window));
  pp_test_settle (self->window);
  return self;
}

void
stage_free (Stage *self)
{
  gtk_window_destroy (GTK_WINDOW (self->window));
  pp_wait_until (!pp_jobs_are_running ());
  g_object_unref (self->session);
  g_free (self);
}

const PpSelection *
stage_get_selection (const Stage *self)
{
  return pp_session_get_selection (self->session);
}

void
stage_select_function (Stage *self, const char *name)
{
  g_autoptr (PpSelection) selection = pp_selection_copy (stage_get_selection (self));
  selection->function = pp_test_function (selection->trial, name);
  pp_session_select (self->session, selection, NULL);
  pp_test_settle (self->window);
}

const char *
stage_get_function (const Stage *self)
{
  const PpSelection *selection = stage_get_selection (self);
  return selection->function != PP_NONE
             ? pp_trial_get_function (selection->trial, selection->function)->routine->short_name
             : "";
}

void
stage_click_cell (GtkWidget *root, const char *text, int button, int count)
{
  pp_wait_until (pp_test_find_text (root, text) != NULL);
  pp_test_settle (root);
  pp_test_click (pp_test_find_text (root, text), button, count);
}
