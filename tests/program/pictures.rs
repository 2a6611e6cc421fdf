use std::collections::HashSet;
use std::fs::File;
use std::io::BufReader;

use super::{life, refusal};

fn render(arguments: &str, name: &str) -> File {
    let folder = tempfile::tempdir().unwrap();
    life(&format!("render {arguments} -o {name}")).current_dir(&folder).assert().success();
    File::open(folder.path().join(name)).unwrap()
}

fn gif_frames(arguments: &str) -> Vec<Vec<u8>> {
    let frames =
        gif::DecodeOptions::new().read_info(render(arguments, "a.gif")).unwrap().into_iter();
    frames.map(|frame| frame.unwrap().buffer.into_owned()).collect()
}

/// The width, and each pixel's index in the palette, where 0 is the background.
fn png_pixels(arguments: &str) -> (u32, Vec<u8>) {
    let mut reader =
        png::Decoder::new(BufReader::new(render(arguments, "a.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut pixels).unwrap().width, pixels)
}

#[test]
fn a_png_shows_the_cells_of_its_region() {
    let (width, pixels) = png_pixels("glider,1,0 --region 0,0,4x3 --cell-size 1");
    let lit: Vec<u8> = pixels.iter().map(|&index| u8::from(index > 0)).collect();
    assert_eq!((width, lit), (4, vec![0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 1, 1]));
    let (width, pixels) = png_pixels("block --region 5,5,2x1 --cell-size 4 --grid");
    assert_eq!((width, pixels.iter().filter(|&&index| index > 0).count()), (8, 14));
}

#[test]
fn oscillators_and_spaceships_loop_without_a_seam() {
    for (name, period) in
        [("pulsar", 3), ("glider", 4), ("lwss --theme comet --grid", 4), ("block", 1)]
    {
        let frames = gif_frames(name);
        assert_eq!((frames.len(), HashSet::<&Vec<u8>>::from_iter(&frames).len()), (period, period));
        assert!(
            gif_frames(&format!("{name} --frames {}", period + 1))[period] == frames[0],
            "{name}"
        );
    }
    assert_eq!(gif_frames("pentadecathlon --step 5").len(), 3);
}

#[test]
fn the_engine_does_not_change_a_picture() {
    let on = |engine: &str| png_pixels(&format!("gosper-glider-gun -g 300 --engine {engine}"));
    assert!(on("hashlife") == on("classic"));
    assert_eq!(gif_frames("block --step 2^120").len(), 1);
}

#[test]
fn a_huge_pattern_is_scaled_to_fit() {
    let (width, pixels) = png_pixels("gosper-glider-gun -g 1e20");
    assert!(
        (480..=960).contains(&width) && pixels.iter().filter(|&&index| index > 0).count() >= 400
    );
    assert!(
        refusal(&mut life("render gosper-glider-gun -g 1e9 --cell-size 2 -o a.png"), 1)
            .contains("limit of 16384 pixels")
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_broken_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = std::process::Command::new(super::PROGRAM);
    let arguments = "render --seed 1 --world torus:200x200 --frames 1000000 -o a.gif".split(' ');
    let mut child = command
        .args(arguments)
        .current_dir(&folder)
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    super::terminal::wait_until(|| folder.path().read_dir().unwrap().count() == 1);
    super::terminal::signal(child.id(), rustix::process::Signal::INT);
    assert_eq!(
        (child.wait().unwrap().code(), folder.path().read_dir().unwrap().count()),
        (Some(1), 0)
    );
}
