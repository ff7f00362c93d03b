//! Groups of permutations of the variables, drawn at random.
//!
//! A formula that a group leaves unchanged is a weighted union of orbits, so there is far less to
//! choose, and its regularity leaves a buyer few weak spots.

use gamehall_game::Chance;

use crate::Variable;

/// The groups of translations that are tried besides the cyclic ones, as modulus and dimension.
const SPACES: [(u32, u32); 7] = [(2, 2), (2, 3), (3, 2), (2, 4), (4, 2), (5, 2), (3, 3)];

/// Generators of a group on the variables from 1. Each is a table of images.
pub(super) struct Group {
    pub(super) variables: u32,
    generators: Vec<Vec<Variable>>,
}

impl Group {
    /// Splits the variables into copies of a small space and a few fixed points. The group
    /// translates all copies at once, and may also apply a linear map or turn the copies round.
    pub(super) fn random(variables: u32, chance: &mut Chance) -> Self {
        let cyclic = (1..=variables).map(|modulus| (modulus, 1));
        let spaces: Vec<Space> = cyclic
            .chain(SPACES)
            .map(|(modulus, dimension)| Space { modulus, dimension })
            .filter(|space| space.size() <= variables && variables % space.size() <= 3)
            .collect();
        // The larger of two, since large groups are searched sooner.
        let two = [(); 2].map(|()| spaces[chance.index(spaces.len())]);
        let space = if two[0].size() > two[1].size() { two[0] } else { two[1] };
        let (size, mut copies) = (space.size(), variables / space.size());
        if size <= 3 && copies > 1 && chance.below(3) == 0 {
            copies -= 1;
        }
        let lifted = |map: &dyn Fn(u32) -> u32, turn: u32| -> Vec<Variable> {
            let image = |at: u32| match at / size {
                copy if copy < copies => (copy + turn) % copies * size + map(at % size),
                _ => at,
            };
            (0..variables).map(|at| 1 + image(at)).collect()
        };
        let translation = |axis| lifted(&|point| space.add(point, space.modulus.pow(axis)), 0);
        let mut generators: Vec<_> = (0..space.dimension).map(translation).collect();
        for _ in 0..chance.below(3) {
            let map = space.random_linear_map(chance);
            let turn = u32::from(size > 1 && chance.below(3) == 0);
            generators.push(lifted(&|point| map[point as usize], turn));
        }
        Self { variables, generators }
    }

    /// Each generator, as a function.
    pub(super) fn generators(&self) -> impl Iterator<Item = impl Fn(Variable) -> Variable> {
        self.generators.iter().map(|images| |variable: Variable| images[variable as usize - 1])
    }
}

/// Vectors modulo a number, each written as the number with those digits.
#[derive(Clone, Copy)]
struct Space {
    modulus: u32,
    dimension: u32,
}

impl Space {
    fn size(self) -> u32 {
        self.modulus.pow(self.dimension)
    }

    fn places(self) -> impl Iterator<Item = u32> {
        (0..self.dimension).map(move |axis| self.modulus.pow(axis))
    }

    fn add(self, a: u32, b: u32) -> u32 {
        self.places().map(|place| (a / place + b / place) % self.modulus * place).sum()
    }

    /// The images of all points under a random invertible linear map.
    fn random_linear_map(self, chance: &mut Chance) -> Vec<u32> {
        loop {
            let mut images = vec![0];
            for place in self.places() {
                let step = chance.below(self.size().into()) as u32;
                for point in place..place * self.modulus {
                    images.push(self.add(images[(point - place) as usize], step));
                }
            }
            if !images[1..].contains(&0) {
                return images;
            }
        }
    }
}
