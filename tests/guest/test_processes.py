"""Applications that fork, load libraries of their own, trap, or end their main thread."""

import os
import resource
import unittest

import stand_ins
from stand_ins import said, tried


class CpuKernels(stand_ins.Case):
    def test_the_applications_own_library_under_the_same_descriptor(self):
        own = "dlopen-from-memory:" + os.environ["RTC_VENDORS"]
        self.client("snrm2", own, compiles=1)
        self.client(own, "snrm2", "dnrm2")

    def test_more_kernels_than_descriptors(self):
        most = 10
        loads = [f"load:{increment}" for increment in range(most)]
        self.client(*loads, RTCBLAS_CPU_WAVE="32")
        self.client(*loads, disk_hits=most, RTCBLAS_CPU_WAVE="32", RTCBLAS_COMPILE="never",
                    preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (most, most)))

    def test_after_the_main_thread_has_exited(self):
        self.finish(self.start_client("after-main:snrm2"))


class Children(stand_ins.Case):
    def test_a_gpu_gives_a_status_and_the_cpu_works(self):
        log = self.client("launch", "in-child:try:launch", "in-child:try:snrm2",
                          "in-child:try:new-handle", "in-child:both:use-cpu,try:snrm2", "launch",
                          **self.cuda()).log
        self.assertEqual(tried(log), ["device_error", "device_error", "no_device", "success"])
        self.assertIn("started before this process was forked", log)
        self.assertEqual(len(said(log, "launch")), 2)

    def test_a_gpu_that_the_parent_never_opened(self):
        variables = {**self.cuda(), "RTCBLAS_BACKEND": "cpu"}
        log = self.client("set:RTCBLAS_BACKEND=cuda", "in-child:both:new-handle,launch",
                          **variables).log
        self.assertEqual(len(said(log, "launch")), 1)

    def test_auto_chooses_as_in_the_parent(self):
        variables = {**self.cuda(), "RTCBLAS_BACKEND": "auto", "RTCBLAS_HIP_LIBRARY": "none"}
        for error, expected in [("100", "success"), ("0", "no_device")]:
            log = self.client("in-child:try:new-handle", CUDA_ERROR=error, **variables).log
            self.assertEqual(tried(log), [expected])


class Traps(stand_ins.Case):
    def test_the_vendors_code_runs_without_them(self):
        self.client("with-traps:new-handle", "with-traps:load:1", "with-traps:launch", compiles=2,
                    RTCBLAS_LOG="all", **self.cuda())


if __name__ == "__main__":
    unittest.main()
