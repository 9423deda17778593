! Solves a least-squares problem on the device, by rotating rows until the matrix is a triangle.
program givens_qr
    use rtcblas
    implicit none
    integer(c_int64_t), parameter :: m = 40, n = 3, one = 1
    real(c_double), parameter :: truth(n) = [1, -2, 3]
    real(c_double), target :: host(m, n + 2) = 0 ! the matrix, the right-hand side, room for c and s
    real(c_double), pointer :: a(:, :), c, s
    type(c_ptr) :: handle, device
    integer(c_int64_t) :: i, j

    do i = 1, m
        host(i, 1:n) = (real(i, c_double) / m)**[0, 1, 2]
        host(i, n + 1) = dot_product(host(i, 1:n), truth)
    end do
    call check(rtcblas_create(handle))
    call check(rtcblas_malloc(handle, device, c_sizeof(host)))
    call check(rtcblas_upload(handle, device, c_loc(host), c_sizeof(host)))

    ! The host must not read or write `a`, but c_loc(a(i, j)) is that element's device address.
    call c_f_pointer(device, a, shape(host))
    c => a(1, n + 2)
    s => a(2, n + 2)

    call check(rtcblas_set_pointer_mode(handle, rtcblas_pointer_mode_device))
    do j = 1, n
        do i = j + 1, m
            call check(rtcblas_drotg(handle, c_loc(a(j, j)), c_loc(a(i, j)), c_loc(c), c_loc(s)))
            call check(rtcblas_drot(handle, n + 1 - j, c_loc(a(j, j + 1)), m, &
                                    c_loc(a(i, j + 1)), m, c_loc(c), c_loc(s)))
        end do
    end do
    call check(rtcblas_dtrsv(handle, rtcblas_fill_upper, rtcblas_operation_none, &
                             rtcblas_diagonal_non_unit, n, device, m, c_loc(a(1, n + 1)), one))

    call check(rtcblas_download(handle, c_loc(host), device, c_sizeof(host)))
    call check(rtcblas_free(handle, device))
    call check(rtcblas_destroy(handle))
    print '(a, 3f10.6)', 'fit:', host(1:n, n + 1)
    if (.not. all(abs(host(1:n, n + 1) - truth) < 1d-12)) error stop 'the fit is wrong'
contains
    subroutine check(status)
        integer(c_int), intent(in) :: status
        character(kind=c_char), pointer :: reason(:)
        integer :: length
        if (status == rtcblas_status_success) return
        call c_f_pointer(rtcblas_last_error(), reason, [huge(length)])
        length = 0
        do while (reason(length + 1) /= c_null_char)
            length = length + 1
        end do
        print *, reason(1:length)
        error stop
    end subroutine
end program
