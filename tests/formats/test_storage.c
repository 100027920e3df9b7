/* Loading and saving by path. */
#include "formats/samples.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static ts_status save(const ts_file *files, size_t count, bool force)
{
    ts_save_options options = {sizeof options, force};
    return ts_files_save(test_context(), files, count, &options, &test_error);
}

static ts_status save_text(const char *name, const char *text, bool force)
{
    ts_file file = text_file(scratch_path(name), text);
    return save(&file, 1, force);
}

static void assert_holds(const char *name, const char *text)
{
    ts_files *files;
    assert_ok(ts_files_load(test_context(), scratch_path(name), &files, &test_error));
    assert_string_equal((const char *)ts_files_items(files)->bytes, text);
    assert_int_equal(ts_files_items(files)->size, strlen(text));
    ts_files_destroy(files);
}

static size_t count_files(void)
{
    size_t count = 0;
    DIR *listing = opendir(scratch_path(""));
    if (!listing)
        fail_with("the folder is gone");
    while (readdir(listing))
        count++;
    closedir(listing);
    return count - 2;
}

static void nothing_is_replaced_without_force(void **state)
{
    (void)state;
    assert_ok(save_text("a", "old", false));
    assert_fails(save_text("a", "new", false), TS_ERR_REFUSED, "exists");
    assert_holds("a", "old");
    assert_int_equal(chmod(scratch_path("a"), 0640), 0);
    assert_int_equal(symlink("a", scratch_path("link")), 0);
    assert_ok(save_text("link", "", true));
    assert_holds("a", "");
    struct stat facts;
    assert_int_equal(stat(scratch_path("a"), &facts), 0);
    assert_int_equal(facts.st_mode & 0777, 0640);
    assert_int_equal(count_files(), 2);
}

static void files_are_saved_together_or_not_at_all(void **state)
{
    (void)state;
    assert_ok(save_text("a", "old", false));
    ts_file files[] = {text_file(scratch_path("a"), "new"), text_file(scratch_path("b"), "new"),
                       text_file(scratch_path("none/c"), "new")};
    assert_fails(save(files, 3, true), TS_ERR_IO, "none/c: cannot write");
    /* The same name twice fails only when the first is in place, which must then be taken back. */
    files[2] = files[1];
    assert_fails(save(files + 1, 2, false), TS_ERR_REFUSED, "exists");
    assert_holds("a", "old");
    assert_int_equal(count_files(), 1);
}

static void old_companions_go_with_the_prefab(void **state)
{
    (void)state;
    assert_ok(save_text("a.ins", "old", false));
    assert_ok(save_text("a.xml", "old", false));
    ts_file files[] = {text_file(scratch_path("a.tts"), "new"),
                       text_file(scratch_path("a.xml"), "new")};
    assert_fails(save(files, 1, false), TS_ERR_REFUSED, "a.xml");
    assert_ok(save(files, 2, true));
    assert_holds("a.xml", "new");
    assert_int_equal(count_files(), 2);
}

/* A limit on the size of files stops a child in the middle of its write, with or without killing
 * it. */
static void a_write_that_is_cut_off_leaves_the_old_file(void **state)
{
    (void)state;
    assert_ok(save_text("a", "old", false));
    for (int is_killed = 0; is_killed < 2; is_killed++) {
        int outcome;
        pid_t child = fork();
        if (child == 0) {
            (void)signal(SIGXFSZ, is_killed ? SIG_DFL : SIG_IGN);
            setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
            setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, 4});
            _exit((int)save_text("a", "much too long", true));
        }
        assert_int_equal(waitpid(child, &outcome, 0), child);
        assert_true(is_killed ? WIFSIGNALED(outcome) : WEXITSTATUS(outcome) == TS_ERR_IO);
        assert_holds("a", "old");
        assert_int_equal(count_files(), 1 + is_killed);
    }
}

static void what_cannot_be_loaded_is_named(void **state)
{
    (void)state;
    ts_files *files;
    ts_build *build;
    assert_fails(ts_build_open(test_context(), scratch_path("gone"), NULL, &build, &test_error),
                 TS_ERR_NOT_FOUND, "gone: cannot open");
    assert_fails(ts_files_load(test_context(), scratch_path(""), &files, &test_error), TS_ERR_IO,
                 "cannot read");
    assert_ok(save_text("huge", "", false));
    assert_int_equal(truncate(scratch_path("huge"), (off_t)3 << 30), 0);
    assert_fails(ts_files_load(test_context(), scratch_path("huge"), &files, &test_error),
                 TS_ERR_LIMIT, "huge: the file is past the limit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        with_folder(nothing_is_replaced_without_force),
        with_folder(files_are_saved_together_or_not_at_all),
        with_folder(old_companions_go_with_the_prefab),
        with_folder(a_write_that_is_cut_off_leaves_the_old_file),
        with_folder(what_cannot_be_loaded_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
