//! No command replaces an input, and no signal leaves a solver or a draft behind.

#![cfg(unix)]

mod common;

use common::Desk;

#[test]
fn no_output_replaces_an_input_under_any_of_its_names() {
    let desk = Desk::new();
    let setup = "cp $ROOT/examples/copy.qbf f; cp $ROOT/examples/bridge.json g; cp $ROOT/examples/gadgets/hex.gadgets h
                 printf '0,2,0\\n1,0,2\\n' > s; printf '0 1\\n1 2\\n' > b; mkdir d; ln -s .. d/up";
    desk.sh(setup).exits(0);
    let mut commands = vec![
        ("f", "explain f -o"),
        ("f", "explain - < f -o"),
        ("f", "compile f --to hex -o"),
        ("f", "compile f --to hex --proof"),
        ("f", "draw f -o"),
        ("g", "solve g --certificate"),
        ("h", "compile f --gadgets h -o"),
        ("h", "draw f --gadgets h -o"),
    ];
    if cfg!(feature = "play") {
        commands.push(("f", "play f --to geography --export"));
    }
    if cfg!(feature = "tangled") {
        commands.extend([
            ("s", "tangled states --board k2 --schedule s -o"),
            ("s", "tangled plot --board k2 --schedule s -o"),
            ("b", "tangled export --board b --state 12022 -o"),
        ]);
    }
    for (input, command) in commands {
        let before = desk.read(input);
        desk.sh(&format!("ln -sf {input} soft; ln -f {input} hard"))
            .exits(0);
        for name in [
            input,
            &format!("d/../{input}"),
            &format!("$PWD/d/up/{input}"),
            "soft",
            "hard",
        ] {
            desk.run(&format!("{command} {name}"))
                .exits(2)
                .says("is left as it is");
            assert_eq!(desk.read(input), before);
        }
    }
}

#[test]
fn two_outputs_never_share_a_file() {
    let desk = Desk::new();
    desk.sh("mkdir d; ln -s out link").exits(0);
    for outputs in [
        "-o out --proof out",
        "-o d/../out --proof out",
        "-o out --proof link",
    ] {
        desk.run(&format!("compile -e x --to hex {outputs}"))
            .exits(2)
            .says("different files");
    }
    assert_eq!(desk.sh("ls -A").out, "d\nlink\n");
    desk.run("compile -e x --to hex --proof out > out")
        .exits(2)
        .says("different files");
    desk.run("solve $ROOT/examples/bridge.json --certificate out > out")
        .exits(2)
        .says("different files");
    desk.run("compile -e x --to hex -o /dev/stdout > out && gadgetry solve out")
        .exits(10);
}

#[test]
fn a_suite_rewrites_its_own_files_and_no_others() {
    let desk = Desk::new();
    let generate = "gadgetry generate --from s --to hex -o s";
    desk.sh(&format!(
        "mkdir s; cp $ROOT/examples/copy.qbf s; {generate} && {generate}"
    ))
    .exits(0);
    desk.sh("rm s/given-0001.json; gadgetry generate --manifest s/manifest.json -o s && gadgetry bench s -o s")
        .exits(0);
    desk.sh("gadgetry bench s -o s && gadgetry bench s -o s --fresh")
        .exits(0);
    for input in ["manifest.json", "given-0001.json"] {
        desk.sh(&format!(
            "ln -sf {input} s/results.csv; gadgetry bench s -o s"
        ))
        .exits(2)
        .says("is left as it is");
    }
    desk.sh("mkdir t; printf 'exists x: x' > t/manifest.journal")
        .exits(0);
    desk.run("generate --from t/manifest.journal --to hex -o t")
        .exits(2);
    assert_eq!(desk.read("t/manifest.journal"), "exists x: x");
}

#[test]
fn the_library_may_write_back_what_it_read() {
    let desk = Desk::new();
    desk.sh("cp $ROOT/examples/bridge.json g.json").exits(0);
    let path = desk.path("g.json");
    for _ in 0..2 {
        let game = gadgetry::read(&path, &Default::default())
            .unwrap()
            .into_game()
            .unwrap();
        gadgetry::write(&game, &path).unwrap();
    }
    desk.run("solve g.json").exits(10);
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_ends_the_solvers_and_records_no_crash() {
    for (signal, code) in [("TERM", 143), ("HUP", 129), ("INT", 130)] {
        let desk = Desk::new();
        desk.write(
            "solver.sh",
            "[ -e quick ] && exit 20; setsid sleep 300 & echo $! $$ > new; mv new pids; wait",
        );
        let kill = format!("& until [ -e pids ]; do sleep 0.05; done; kill -{signal} $!; wait $!");
        let is_any_running = || desk.read("pids").split_whitespace().any(common::is_running);
        let bench =
            "env --default-signal gadgetry bench suite --solver 'sh solver.sh' --timeout 300";
        desk.run("generate kbkf --size 2 --answer false -o suite")
            .exits(0);
        desk.sh(&format!("{bench} {kill}")).exits(code);
        assert!(!is_any_running());

        let generate = "env --default-signal TMPDIR=tmp gadgetry generate random --size 3 --oracle 'sh solver.sh' -o r";
        desk.sh(&format!("rm pids; mkdir tmp; {generate} {kill}"))
            .exits(code);
        assert!(!is_any_running());
        assert_eq!(desk.sh("ls -A tmp").out, "");
        desk.sh(&format!("touch quick; {bench}")).exits(0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_leaves_no_draft_unless_it_is_ignored() {
    // The proof stays a draft for as long as nobody reads the game from the pipe.
    let compile = "gadgetry compile -e x --to hex --proof proof -o pipe &
                   until ls -A | grep -q draft; do sleep 0.05; done";
    for (signal, code) in [("TERM", 143), ("HUP", 129)] {
        let desk = Desk::new();
        desk.sh(&format!(
            "mkfifo pipe; env --default-signal {compile}; kill -{signal} $!; wait $!"
        ))
        .exits(code);
        assert_eq!(desk.sh("ls -A").out, "pipe\n");
    }
    let desk = Desk::new();
    let read = "sleep 0.3; timeout 20 cat pipe > game; wait $!";
    desk.sh(&format!(
        "mkfifo pipe; trap '' HUP; {compile}; kill -HUP $!; {read}"
    ))
    .exits(0);
    desk.run("check game proof -e x").exits(0);
}
