# A project that knows only AMD's libraries.
cmake_minimum_required(VERSION 3.16)
project(for_rocm C CXX)

find_package(rocblas 4.1 REQUIRED)
find_package(rocblas REQUIRED)
find_package(hipblas ${WANTED_HIPBLAS} REQUIRED CONFIG)

add_executable(dot dot.c)
target_link_libraries(dot ${ROCBLAS_LIBRARIES})
add_executable(scal scal.cpp)
target_link_libraries(scal PRIVATE roc::hipblas)
