// Prints all that the Bevy template's module holds. A name is spelled as its bytes.
#[path = "assets/atlas.rs"]
mod atlas;

fn main() {
    for frame in atlas::FRAMES {
        let (name, page) = (frame.name.as_bytes(), atlas::PAGES[frame.page].as_bytes());
        println!("[{:?}, {:?}, {:?}, {:?}]", name, page, frame.rect, frame.anchor);
    }
    let walk = &atlas::animations::HERO_WALK_E;
    for animation in atlas::ANIMATIONS.iter().chain([&walk]) {
        let steps: Vec<_> = animation.steps.iter().map(|(frame, _)| frame.name.as_bytes()).collect();
        let seconds: Vec<_> = animation.steps.iter().map(|step| step.1).collect();
        println!("[{:?}, {:?}, {:?}, {}]", animation.key.as_bytes(), steps, seconds, animation.looping);
    }
}
