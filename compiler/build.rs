//! `include_dir!` does not tell Cargo about the folders that it embeds.

fn main() {
    println!("cargo::rerun-if-changed=templates");
    println!("cargo::rerun-if-changed=compiler/src/check/manual");
}
