/* A program that gets the vendor's library only through plug-ins opened with RTLD_LOCAL. */
#include "../compat/harness.h"
#include "stand_in.h"

#include <dlfcn.h>

#define FUNCTION(type, library, name) (__extension__(type) dlsym(library, name))

static char **plugins;

TEST(with_no_real_library_calls_fail)
{
    struct handle *handle = NULL;
    assert_int_equal(FUNCTION(create_call *, RTLD_DEFAULT, "cublasCreate_v2")(&handle), 15);
    assert_int_equal(FUNCTION(nrm2_call *, RTLD_DEFAULT, "rocblas_snrm2")(NULL, 0, NULL, 0, NULL),
                     2);
}

TEST(each_plugin_keeps_its_own_version)
{
    void *first = dlopen(plugins[0], RTLD_NOW | RTLD_LOCAL);
    void *second = dlopen(plugins[1], RTLD_NOW | RTLD_LOCAL);
    if (!first || !second) {
        fail_msg("%s", dlerror());
        return;
    }
    assert_true(FUNCTION(bool (*)(void), first, "plugin_works")());
    assert_true(FUNCTION(bool (*)(void), second, "plugin_works")());
    assert_true(dlclose(first) == 0 && dlclose(second) == 0);
}

TEST(a_caller_that_is_not_linked_to_it_finds_it_too)
{
    struct handle *handle = NULL;
    void *plugin = dlopen(plugins[1], RTLD_NOW | RTLD_LOCAL);
    assert_non_null(plugin);
    assert_int_equal(FUNCTION(create_call *, RTLD_DEFAULT, "rocblas_create_handle")(&handle), 0);
    assert_int_equal(FUNCTION(handle_call *, plugin, "rocblas_sgemm")(handle), REAL);
    assert_int_equal(FUNCTION(handle_call *, RTLD_DEFAULT, "rocblas_destroy_handle")(handle), 0);
    assert_int_equal(dlclose(plugin), 0);
    assert_null(dlopen(plugins[1], RTLD_NOW | RTLD_NOLOAD));
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_real_library_calls_fail),
        cmocka_unit_test(each_plugin_keeps_its_own_version),
        cmocka_unit_test(a_caller_that_is_not_linked_to_it_finds_it_too),
    };
    unsetenv("LD_PRELOAD"); /* a sanitized library would upset the kernels' compiler */
    plugins = argv + 1;
    return argc != 3 || cmocka_run_group_tests(tests, NULL, NULL);
}
