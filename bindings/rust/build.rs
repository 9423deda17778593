//! Finds librtcblas: in RTCBLAS_LIB_DIR, else where pkg-config says, else where the linker looks.

use std::{env, process::Command};

fn from_pkg_config() -> Option<String> {
    let output = Command::new("pkg-config")
        .args(["--variable=libdir", "rtcblas"])
        .output()
        .ok()?;
    let folder = String::from_utf8(output.stdout).ok()?;
    output.status.success().then(|| folder.trim().to_owned())
}

fn main() {
    println!("cargo:rerun-if-env-changed=RTCBLAS_LIB_DIR");
    println!("cargo:rerun-if-env-changed=PKG_CONFIG_PATH");
    if let Some(folder) = env::var("RTCBLAS_LIB_DIR").ok().or_else(from_pkg_config) {
        println!("cargo:rustc-link-search=native={folder}");
    }
    println!("cargo:rustc-link-lib=dylib=rtcblas");
}
