//! .NET compiles the bindings as Unity would, and runs them.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value as Json, json};

use super::{add_engine, bad_packs, leaves, with_bindings};
use crate::packed_games::{assert_same, succeed};
use crate::project::repository;

/// The one version that is installed in a folder of .NET's.
fn installed(folder: &str) -> PathBuf {
    let mut versions =
        fs::read_dir(repository("target/tools/editors/lib/dotnet").join(folder)).unwrap();
    versions.next().unwrap().unwrap().path()
}

#[test]
#[ignore = "needs the .NET SDK"]
fn they_build_for_net_standard_and_read_the_twins_values() {
    let packed = with_bindings("csharp");
    let project = &packed.project;
    let dotnet = || {
        let mut dotnet = Command::new(repository("target/tools/editors/lib/dotnet/dotnet"));
        dotnet.current_dir(project.path("")).env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
        dotnet
    };
    let compile = |options: &str, references: Vec<PathBuf>, files: Vec<String>| {
        let mut csc = dotnet();
        csc.arg(installed("sdk").join("Roslyn/bincore/csc.dll"))
            .args(["-nologo", "-warnaserror"])
            .args(options.split(' '));
        succeed(
            csc.args(references.iter().map(|it| format!("-r:{}", it.display())))
                .args(files.iter().map(|it| format!("bindings/{it}"))),
        );
    };
    let standard = vec![installed("sdk").join("ref/netstandard.dll")];
    compile(
        "-langversion:9 -target:library -out:games.dll -doc:games.xml -nowarn:1591",
        standard,
        project.files("bindings"),
    );
    add_engine(&packed, "Engine.cs");
    let framework = fs::read_dir(installed("shared/Microsoft.NETCore.App"))
        .unwrap()
        .map(|it| it.unwrap().path());
    let framework = framework.filter(|it| it.extension().is_some_and(|ending| ending == "dll"));
    compile("-out:engine.dll", framework.collect(), vec!["Engine.cs".into()]);
    let options = json!({ "runtimeOptions": { "framework": { "name": "Microsoft.NETCore.App", "version": "10.0.0" } } });
    project.write("engine.runtimeconfig.json", options.to_string());

    let (bad, id) =
        (bad_packs(&packed), |at: usize| packed.games[at].twin["game"]["id"].as_str().unwrap());
    let good = packed.games.iter().enumerate().map(|(at, game)| [id(at), &game.pack]);
    let jobs = good.chain(bad.iter().map(|(pack, _)| [id(0), pack])).flatten();
    let read: Vec<Json> = succeed(dotnet().arg("engine.dll").args(jobs))
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    let (read, faults) = read.split_at(packed.games.len());
    for (game, read) in packed.games.iter().zip(read) {
        assert_same(&read["payload"], &game.twin, &game.stem);
        let kinds = game.twin["entries"].as_object().unwrap().values();
        let mut expected: Vec<_> =
            kinds.flat_map(|kind| kind.as_object().unwrap().values()).map(leaves).collect();
        let mut found: Vec<_> = read["entries"].as_array().unwrap().iter().map(leaves).collect();
        expected.sort();
        found.sort();
        assert!(
            found == expected,
            "{}: {:?}",
            game.stem,
            found.iter().zip(&expected).find(|(a, b)| a != b)
        );
    }
    assert_eq!(faults, bad.iter().map(|(_, fault)| *fault).collect::<Vec<_>>());
}
