//! Runs of many games: `relay`, and the effort that falls as a run grows.

use surmise::memo::{Bound, Dealer, Deck, Hint, MemoError, Rules, Strategy, Team};

use crate::{REPEATED, SORTED, checked_misses};

fn dealt(rules: Rules, games: usize, seed: u64) -> Vec<Deck> {
    let mut dealer = Dealer::new(rules, seed);
    (0..games).map(|_| dealer.deal()).collect()
}

/// The hints that are settled after `decks`, the first of a run of `games`.
fn hints(team: &Team, games: usize, decks: &[Deck]) -> Vec<Hint> {
    let mut partner = team.partner(games as u64);
    decks.iter().flat_map(|deck| partner.see(deck).unwrap()).collect()
}

/// The misses on `decks`, the first of a run of `games`.
fn misses(team: &Team, games: usize, decks: &[Deck], hints: &[Hint]) -> Vec<usize> {
    assert_eq!(decks.len(), hints.len());
    let mut player = team.player(games as u64);
    let play = |(deck, hint)| checked_misses(deck, &player.play(deck, hint).unwrap());
    decks.iter().zip(hints).map(play).collect()
}

fn whole_run(team: &Team, decks: &[Deck]) -> Vec<usize> {
    misses(team, decks.len(), decks, &hints(team, decks.len(), decks))
}

fn mean(misses: &[usize]) -> f64 {
    misses.iter().sum::<usize>() as f64 / misses.len() as f64
}

fn relay(rules: Rules) -> Team {
    Team::new(Strategy::Relay, rules).unwrap()
}

#[test]
fn relay_is_near_the_carried_bound() {
    let mean = mean(&whole_run(&relay(Rules::CONTEST), &dealt(Rules::CONTEST, 100, 11)));
    assert!((5.05..=5.17).contains(&mean), "{mean}");
}

#[test]
fn relay_keeps_its_way_through_a_long_run_of_patterned_decks() {
    let decks = [SORTED, REPEATED].map(|deck| deck.parse::<Deck>().unwrap());
    let decks: Vec<Deck> = decks.into_iter().cycle().take(2000).collect();
    for stretch in whole_run(&relay(Rules::CONTEST), &decks).chunks(50) {
        assert!(mean(stretch) < 5.8, "{stretch:?}");
    }
}

#[test]
fn relay_beats_the_bound_for_single_decks_at_other_sizes() {
    for (pairs, bits) in [(8, 8), (25, 20), (32, 70)] {
        let rules = Rules::new(pairs, bits).unwrap();
        let (team, decks) = (relay(rules), dealt(rules, 16, 1));
        let mean = mean(&Vec::from_iter(decks.chunks(8).flat_map(|run| whole_run(&team, run))));
        assert!(mean < Bound::new(rules).mean(), "{pairs} pairs, {bits} bits: {mean}");
    }
}

#[test]
fn relay_is_coded_where_nothing_can_be_gained() {
    for (rules, games) in [(Rules::CONTEST, 1), (Rules::new(25, 128).unwrap(), 3)] {
        let (coded, decks) = (Team::new(Strategy::Coded, rules).unwrap(), dealt(rules, games, 2));
        assert_eq!(hints(&relay(rules), games, &decks), hints(&coded, games, &decks));
        assert_eq!(whole_run(&relay(rules), &decks), whole_run(&coded, &decks));
    }
}

#[test]
fn relay_plays_legal_games_on_any_hints_at_any_size() {
    for (pairs, bits) in [(2, 0), (2, 5), (7, 1), (25, 50), (25, 110), (32, 0), (32, 128)] {
        let rules = Rules::new(pairs, bits).unwrap();
        let (team, decks) = (relay(rules), dealt(rules, 60, 3));
        let noise = |deck: &Deck| -> String {
            let letters = deck.to_string().into_bytes().into_iter().cycle();
            letters.map(|letter| char::from(b'0' + letter % 2)).take(bits).collect()
        };
        let hints = decks.iter().enumerate().map(|(game, deck)| match game % 3 {
            0 => noise(deck),
            kind => ["0", "1"][kind - 1].repeat(bits),
        });
        let hints: Vec<Hint> = hints.map(|hint| hint.parse().unwrap()).collect();
        for games in [60, usize::MAX] {
            assert!(misses(&team, games, &decks, &hints).iter().all(|&misses| misses < pairs));
        }
    }
}

#[test]
fn coded_searches_less_as_a_run_grows() {
    let team = Team::new(Strategy::Coded, Rules::CONTEST).unwrap();
    let decks = dealt(Rules::CONTEST, 200, 5);
    let alone: Vec<Hint> = decks.iter().map(|deck| team.hint(deck).unwrap()).collect();
    assert_eq!(hints(&team, 200, &decks), alone);

    let start_of = |games| mean(&misses(&team, games, &decks, &hints(&team, games, &decks)));
    let means = [200, 2000, 20_000].map(start_of);
    assert!(means[0] < means[1] && means[1] <= 6.0 && means[2] > 6.0, "{means:?}");
}

#[test]
fn a_run_has_the_games_that_were_announced() {
    let rules = Rules::new(3, 2).unwrap();
    let (team, deck) = (relay(rules), Dealer::new(rules, 1).deal());
    let (mut partner, mut player) = (team.partner(2), team.player(2));
    assert!(matches!(partner.see(&"AA".parse().unwrap()), Err(MemoError::WrongDeckLength { .. })));
    assert_eq!(partner.see(&deck), Ok(vec![]));
    let hints = partner.see(&deck).unwrap();
    assert_eq!(partner.see(&deck), Err(MemoError::RunIsOver { games: 2 }));
    assert!(hints.iter().all(|hint| player.play(&deck, hint).is_ok()));
    assert_eq!(player.play(&deck, &hints[0]), Err(MemoError::RunIsOver { games: 2 }));
}
