! The module with hipBLAS's names, called as hipBLAS's is. On the cpu back end any memory serves.
program use_hipblas
    use hipblas
    use hipblas_enums
    implicit none
    type(c_ptr), target :: handle
    complex(c_double_complex), target :: a(2, 2), x(2) = 1, y(2) = 10, one = 1
    real(c_float), target :: v(2) = [3, 4], norms(2) = 0
    integer(c_int), target :: mode = -1

    a = reshape([(1, 1), (2, 0), (3, 0), (0, 4)], [2, 2])
    if (hipblasCreate(c_loc(handle)) /= HIPBLAS_STATUS_SUCCESS) error stop 'create'
    if (hipblasZgemv(handle, HIPBLAS_OP_C, 2, 2, c_loc(one), c_loc(a), 2, c_loc(x), 1, c_loc(one), &
                     c_loc(y), 1) /= 0) error stop 'zgemv'
    if (.not. all(abs(y - [(13, -1), (13, -4)]) < 1d-15)) error stop 'the product'

    if (hipblasNrm2Ex(handle, 2, c_loc(v), HIPBLAS_R_32F, 1, c_loc(norms(1)), HIPBLAS_R_32F, &
                      HIPBLAS_R_32F) /= 0) error stop 'the datatypes of hipBLAS 2'
    if (hipblasNrm2Ex_64(handle, 1_c_int64_t, c_loc(v), HIP_R_32F, 2_c_int64_t**32, &
                         c_loc(norms(2)), HIP_R_32F, HIP_R_32F) /= 0) error stop 'HIP''s datatypes'
    if (.not. all(abs(norms - [5, 3]) < 1e-6)) error stop 'the norms'

    if (hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_DEVICE) /= 0) error stop 'set the mode'
    if (hipblasGetPointerMode(handle, c_loc(mode)) /= 0) error stop 'get the mode'
    if (mode /= 1) error stop 'the pointer mode'
    if (hipblasDestroy(handle) /= 0) error stop 'destroy'
end program
