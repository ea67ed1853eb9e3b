//! `include_dir!` does not tell Cargo about the folder that it embeds.

fn main() {
    println!("cargo::rerun-if-changed=templates");
}
