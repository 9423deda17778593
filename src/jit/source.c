#include "jit/source.h"

#include "jit/entry.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void append_file(struct rtc_buffer *source, const char *name)
{
    for (const struct rtc_source_file *file = rtc_source_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            rtc_buffer_printf(source, "#line 1 \"%s\"\n%s", name, (const char *)file->text);
}

/* Only numbers and the library's own names go into the text. */
static void assemble(const struct rtc_variant *variant, const struct rtc_compiler *compiler,
                     struct rtc_buffer *source)
{
    const struct rtc_type_info *type = &rtc_types[variant->type];
    rtc_buffer_printf(source,
                      "#define %s\n#define %s\n#define RTC_VARIANT %s\n"
                      "#define RTC_WIDTH %d\n#define RTC_SCALAR_WIDTH %d\n"
                      "#define RTC_INCX (%" PRId64 "LL)\n#define RTC_INCY (%" PRId64 "LL)\n",
                      compiler->macro, type->macro, rtc_variant_name(variant).text, type->width,
                      type->scalar_width, variant->incx, variant->incy);
    append_file(source, "abi.h");
    append_file(source, "prelude.h");
    append_file(source, "element.h");
    for (const char *const *name = rtc_routines[variant->routine].files; *name; name++)
        append_file(source, *name);
    append_file(source, "scan.h");
}

/* Tagged and measured, so that no two lists of fields read alike. */
static void append_field(struct rtc_buffer *fields, const char *tag, const char *value)
{
    rtc_buffer_printf(fields, "%s %zu %s\n", tag, strlen(value), value);
}

rtcblas_status rtc_source_assemble(const struct rtc_variant *variant,
                                   const struct rtc_target *target, struct rtc_buffer *source,
                                   struct rtc_hash *key)
{
    const struct rtc_compiler *compiler = target->backend->compiler;
    assemble(variant, compiler, source);

    struct rtc_buffer fields = {0};
    const char *options[RTC_MOST_OPTIONS];
    const size_t option_count = compiler->options(target, options);
    rtc_buffer_printf(&fields, "format %d\n", RTC_ENTRY_FORMAT);
    append_field(&fields, "processor", target->processor);
    for (size_t i = 0; i < option_count; i++)
        append_field(&fields, "option", options[i]);
    for (const char *const *variable = compiler->environment; *variable; variable++) {
        const char *value = getenv(*variable);
        if (value && *value)
            append_field(&fields, *variable, value);
    }
    append_field(&fields, "source", rtc_buffer_text(source));

    const bool failed = source->failed || fields.failed;
    *key = rtc_hash(fields.data, fields.size);
    rtc_buffer_free(&fields);
    return failed ? rtc_out_of_memory() : rtcblas_status_success;
}
