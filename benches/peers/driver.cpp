// Advances a file on one of lifelib's engines, and prints the population.
// Usage: driver life|any|generations|hash FILE GENERATIONS RULE TORUS_SIDE
#include "upattern.h"
#include "pattern2.h"

#include <fstream>
#include <unistd.h>

struct Task {
    std::string engine, file;
    uint64_t generations;
    std::string rule;
    int torus_side;  // 0 for the plane
};

template <class Tile, int SIDE>
static uint64_t on_tiles(const Task& task) {
    using World = apg::upattern<Tile, SIDE>;
    std::ifstream file(task.file);
    std::string runs;
    for (std::string line; std::getline(file, line);) {
        if (line[0] != '#' && line[0] != 'x') runs += line;
    }
    World* world = task.torus_side ? new World(task.torus_side, task.torus_side) : new World();
    world->insertPattern(runs);
    world->advance(apg::rule2int(task.rule), 0, task.generations);
    return world->totalPopulation();
}

static uint64_t on_hashlife(const Task& task) {
    const int megabytes = 4000, modulus = 2000000011;
    auto* tree = new apg::lifetree<uint32_t, 1>(megabytes);
    return apg::pattern(tree, task.file).advance(task.generations).popcount(modulus);
}

int main(int count, char** words) {
    if (count != 6) return 2;
    const Task task{words[1], words[2], std::stoull(words[3]), words[4], std::stoi(words[5])};
    std::cout << (task.engine == "life"          ? on_tiles<apg::VTile28, 28>(task)
                  : task.engine == "any"         ? on_tiles<apg::UTile<1, 1>, 16>(task)
                  : task.engine == "generations" ? on_tiles<apg::UTile<2, 2>, 16>(task)
                                                 : on_hashlife(task))
              << std::endl;
    _exit(0);  // lifelib is not charged for freeing its memory.
}
