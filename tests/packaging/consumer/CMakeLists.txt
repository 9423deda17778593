cmake_minimum_required(VERSION 3.16)
project(consumer C)

find_package(rtcblas 0.1 REQUIRED)

add_executable(quickstart quickstart.c)
target_link_libraries(quickstart rtcblas::rtcblas)
add_executable(nrm2 nrm2.c)
target_link_libraries(nrm2 rtcblas::rocblas)
add_executable(her2 her2.c)
target_link_libraries(her2 rtcblas::hipblas)
