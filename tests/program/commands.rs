//! Populations here are the published ones, or Golly's.

use std::fs;
use std::process::Stdio;

use serde_json::json;

use super::{PROGRAM, json, life, output, refusal};

#[test]
fn run_reports_the_documented_keys() {
    let facts = json("run glider,0,0 -g 4");
    let bounds = json!({"x": 1, "y": 1, "width": 3, "height": 3});
    let expected = json!({"generation": 4, "population": 5, "bounds": bounds, "rule": "B3/S23", "world": "plane", "engine": "tiled"});
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&facts[key], value));
    assert_eq!(json("run diehard -g 130")["bounds"], json!(null));
}

#[test]
fn identify_reports_the_documented_keys() {
    let facts = json("identify glider");
    let expected = json!({
        "kind": "spaceship", "name": "glider", "apgcode": "xq4_153", "period": 4, "dx": 1, "dy": 1, "speed": "c/4 diagonal",
        "settles_at": 0, "census": [{"apgcode": "xq4_153", "name": "glider", "count": 1}],
    });
    expected.as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&facts[key], value));
    assert_eq!(json("identify acorn -g 100")["kind"], "unknown");
}

#[test]
fn published_populations() {
    assert_eq!(json("run r-pentomino -g 1103")["population"], 116);
    assert_eq!(json("run acorn -g 5206")["population"], 633);
    assert_eq!(json("run gosper-glider-gun -g 1e9")["population"], 166_666_713);
    // Five more cells every 30 generations, and 1e9 and 1e30 are in the same phase.
    let gliders = (10u128.pow(30) - 10u128.pow(9)) / 30;
    assert_eq!(
        json("run gosper-glider-gun -g 1e30")["population"].to_string(),
        (166_666_713 + 5 * gliders).to_string()
    );
    assert_eq!(
        json("run glider,0,0 -g 2^100")["bounds"]["y"].to_string(),
        (1u128 << 98).to_string()
    );
}

#[test]
fn a_periodic_torus_jumps_ahead() {
    let bounds = &json("run glider,0,0 --world torus:75x46 -g 1e18")["bounds"];
    let moved = 10u64.pow(18) / 4;
    assert_eq!((&bounds["x"], &bounds["y"]), (&json!(moved % 75), &json!(moved % 46)));
}

#[test]
fn overlapping_patterns_are_united_with_a_notice() {
    let arguments = "run glider,10,10 pulsar,0,0 --world torus:80x46";
    assert_eq!(
        (&json(arguments)["population"], &json(&format!("{arguments} -g 1"))["population"]),
        (&json!(52), &json!(64))
    );
    life(arguments).assert().stderr("life-tui: glider and pulsar overlap, and are united\n");
}

#[test]
fn every_required_name_works() {
    let names = "block beehive loaf boat blinker toad beacon pulsar pentadecathlon glider lws lwss lightweight-spaceship \
        acorn diehard r-pentomino gosper-glider-gun infinite1 infinite2 infinite3";
    names
        .split_whitespace()
        .for_each(|name| assert!(json(&format!("run {name}"))["population"].as_u64() > Some(2)));
    assert_eq!((&json("identify lws")["dx"], &json("identify lws")["dy"]), (&json!(2), &json!(0)));
}

#[test]
fn a_seed_gives_the_soup_that_it_always_has() {
    insta::assert_snapshot!(output(&mut life("run --random --size 16x4 --seed 1")));
}

#[test]
fn files_convert_and_work_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |arguments: &str| {
        output(life(arguments).current_dir(&folder).env("LIFE_TUI_PATH", folder.path()))
    };
    in_folder("run acorn,3,4 --rule HighLife --world klein:40x30 -g 9 -o a,1,2.rle");
    in_folder("run a,1,2.rle -o My_Seed.mc.gz");
    assert_eq!(
        in_folder("run my-seed"),
        fs::read_to_string(folder.path().join("a,1,2.rle")).unwrap()
    );
    assert!(output(life("run -g 1 --to cells").write_stdin("OOO")).ends_with("O\nO\nO\n"));
}

#[test]
fn bad_input_is_refused_with_its_place() {
    assert!(
        refusal(life("run").write_stdin("x = 3, y = 3\nbo$2b?o!"), 1)
            .contains("standard input: line 2, column 6")
    );
    assert!(refusal(&mut life("run glider,1"), 1).contains("not a position"));
    assert!(refusal(&mut life("identfy glider"), 1).contains("life-tui identify"));
    assert!(refusal(&mut life("run glider 10 10"), 1).contains("glider,10,10"));
    assert!(refusal(&mut life("run missing.rle"), 1).contains("missing.rle"));
    let unknown = refusal(&mut life("gilder"), 1);
    assert!(unknown.contains("did you mean glider") && unknown.contains("pentadecathlon"));
    assert!(!refusal(&mut life("run \x1b[2J"), 1).contains('\x1b'));
    assert!(!refusal(&mut life("run glider -g \x1b[2J"), 2).contains('\x1b'));
}

#[test]
fn limits_are_named() {
    assert!(
        refusal(life("run --rule B2/S --memory 2M -g 1e6").write_stdin("2o$o!"), 1)
            .contains("memory limit of 2 MiB")
    );
    let near_the_edge = format!("run glider,{},0 -g 100", (1u128 << 120) - 10);
    assert!(refusal(&mut life(&near_the_edge), 1).contains("coordinate limit"));
}

#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.rle"), "o!").unwrap();
    refusal(life("run gosper-glider-gun -g 1e30 -o old.rle").current_dir(&folder), 1);
    assert_eq!(
        (
            fs::read_to_string(folder.path().join("old.rle")).unwrap().as_str(),
            folder.path().read_dir().unwrap().count()
        ),
        ("o!", 1)
    );
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = std::process::Command::new(PROGRAM);
    let mut child = command
        .args(["run", "--size", "2000x2000", "--seed", "1"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn without_a_terminal_or_a_display_it_says_what_is_missing() {
    assert!(refusal(&mut life("glider"), 1).contains("`life-tui run`"));
    #[cfg(target_os = "linux")]
    assert!(
        refusal(life("glider --window").env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"), 1)
            .contains(if cfg!(feature = "window") { "no display" } else { "--features window" })
    );
}

#[test]
fn completions_offer_names_and_the_manual_covers_each_command() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(output(&mut life(&format!("completions {shell}"))).contains("gosper-glider-gun"));
    }
    #[cfg(target_os = "linux")]
    for (line, offered) in [
        ("run gosper-", "gosper-glider-gun"),
        ("--theme la", "lagoon"),
        ("render --fr", "--frames"),
        ("ident", "identify"),
    ] {
        let script = output(&mut life("completions bash"));
        let trial = format!(
            "{script}\nCOMP_WORDS=(life-tui {line}); COMP_CWORD=${{#COMP_WORDS[@]}}; ((COMP_CWORD--)); _life_tui; echo $COMPREPLY"
        );
        assert_eq!(output(assert_cmd::Command::new("bash").write_stdin(trial)).trim(), offered);
    }
    let manual = output(&mut life("man"));
    assert!(
        ["life-tui render", "\\-\\-cell\\-size", "\\-\\-resume"]
            .iter()
            .all(|part| manual.contains(part))
    );
}
