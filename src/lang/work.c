/* Refuses a program that would take a vendor's compiler minutes. */
#include "lang/plan.h"

#define COSTLY 16 /* as operations.c has it; a division is */
#define WEIGHT_OF_COSTLY 8
#define WEIGHT_OF_PRODUCT (RTC_MOST_OPERATIONS / RTC_MOST_PRODUCTS)
#define FREE_PLACES 8 /* in each pass; the limit on passes pays for them */
#define WEIGHT_OF_PLACE 4

static int weigh(const struct rtc_ir *ir, rtc_value_id id)
{
    const struct rtc_value *value = RTC_VALUE(ir, id);
    if (rtc_cell_of(ir, id))
        return 1;
    if (value->form == RTC_ROW)
        return WEIGHT_OF_PRODUCT;
    if (value->form == RTC_OPERATION)
        return value->operation->cost >= COSTLY ? WEIGHT_OF_COSTLY : 1;
    return value->form == RTC_ELEMENT || value->form == RTC_RESULT ? WEIGHT_OF_COSTLY : 0;
}

rtcblas_status rtc_check_work(const struct rtc_ir *ir, const struct rtc_plan *plan)
{
    int work = 0;
    for (rtc_value_id id = 1; id < RTC_VALUE_COUNT(ir); id++)
        work += plan->homes[id].stage == RTC_NOWHERE ? 0 : weigh(ir, id);
    for (int i = 0; i < RTC_ITEM_COUNT(rtc_value_id, plan->values); i++)
        work += weigh(ir, RTC_ITEMS(rtc_value_id, plan->values)[i]);
    for (int number = 0; number < plan->pass_count; number++)
        if (plan->passes[number].place_count > FREE_PLACES)
            work += (plan->passes[number].place_count - FREE_PLACES) * WEIGHT_OF_PLACE;
    if (work <= RTC_MOST_OPERATIONS)
        return rtcblas_status_success;
    return rtc_fail(rtcblas_status_invalid_size,
                    "the program is past the limit of %d operations, with %d; a division, a "
                    "reduction, a subscript or a function such as sqrt counts as %d, a sparse "
                    "product as %d, and each vector past the first %d of a pass as %d",
                    RTC_MOST_OPERATIONS, work, WEIGHT_OF_COSTLY, WEIGHT_OF_PRODUCT, FREE_PLACES,
                    WEIGHT_OF_PLACE);
}
