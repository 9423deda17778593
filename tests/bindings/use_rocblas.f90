! The module with rocBLAS's names, called as rocBLAS's is. On the cpu back end any memory serves.
program use_rocblas
    use rocblas
    use rocblas_enums
    implicit none
    type(c_ptr), target :: handle
    real(c_double), target :: spaced(3) = [3, 99, 4], x(2), norm
    real(c_double), target :: d1 = 4, d2 = 1, x1 = 1, y1 = 1, param(5) = 9
    integer(c_int), parameter :: f64 = rocblas_datatype_f64_r
    integer(c_int), target :: indices(2)
    integer(c_int) :: mode

    if (rocblas_create_handle(c_loc(handle)) /= rocblas_status_success) error stop 'create'
    if (rocblas_get_pointer_mode(handle, mode) /= 0) error stop 'get_pointer_mode'
    if (mode /= rocblas_pointer_mode_host) error stop 'the pointer mode'
    if (rocblas_set_vector(2, 8, c_loc(spaced), 2, c_loc(x), 1) /= 0) error stop 'set_vector'

    if (rocblas_dnrm2(handle, 2, c_loc(x), 1, c_loc(norm)) /= 0) error stop 'dnrm2'
    if (.not. abs(norm - 5) < 1d-15) error stop 'the norm'
    if (rocblas_nrm2_ex_64(handle, 1_c_int64_t, c_loc(x), f64, 2_c_int64_t**32, c_loc(norm), &
                           f64, f64) /= 0) error stop 'nrm2_ex_64'
    if (.not. abs(norm - 3) < 1d-15) error stop 'the norm with a 64-bit increment'

    if (rocblas_drotmg(handle, c_loc(d1), c_loc(d2), c_loc(x1), c_loc(y1), c_loc(param)) /= 0) &
        error stop 'drotmg'
    if (.not. all(abs(param - [0d0, 9d0, -1d0, 0.25d0, 9d0]) < 1d-15)) error stop 'the rotation'

    indices = -1
    if (rocblas_daxpy(handle, 2, c_loc(y1), c_loc(spaced), 1, c_loc(x), -1) /= 0) error stop 'daxpy'
    if (.not. all(abs(x - [102, 7]) < 1d-15)) error stop 'the sum'
    if (rocblas_idamin(handle, 2, c_loc(x), 1, c_loc(indices)) /= 0) error stop 'idamin'
    if (any(indices /= [2, -1])) error stop 'the index'

    if (rocblas_destroy_handle(handle) /= 0) error stop 'destroy'
end program
