/* Divides by an rtc_divisor. The estimate is the quotient or one less. */
RTC_FN rtc_u64 divide(rtc_u64 dividend, struct rtc_divisor divisor, rtc_u64 *remainder)
{
    const rtc_u64 estimate = high_product(dividend, divisor.reciprocal);
    const rtc_u64 rest = dividend - estimate * divisor.value;
    *remainder = rest < divisor.value ? rest : rest - divisor.value;
    return estimate + (rest >= divisor.value);
}
