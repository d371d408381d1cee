// A Snake agent: the shortest path to the food, by breadth-first search.
#include <iostream>
#include <string>
#include <vector>

int main() {
    const int right[] = {0, 0, -1, 1}, down[] = {-1, 1, 0, 0};
    int width, height, wrap, x, y, count;
    while (std::cin >> width >> height >> wrap >> x >> y) {
        const int food = y * width + x;
        std::vector<bool> seen(width * height);
        std::vector<int> queue;
        for (int line = 0; line < 2; line++)  // the body, then the walls
            for (std::cin >> count; count-- && std::cin >> x >> y;) {
                seen[y * width + x] = true;
                if (queue.empty()) queue.push_back(y * width + x);  // the head
            }
        std::vector<std::string> path(width * height);
        for (size_t next = 0; next < queue.size(); next++)
            for (int way = 0, from = queue[next]; way < 4; way++) {
                x = from % width + right[way], y = from / width + down[way];
                if (!wrap && (x < 0 || x >= width || y < 0 || y >= height)) continue;
                const int cell = (y + height) % height * width + (x + width) % width;
                if (seen[cell]) continue;
                seen[cell] = true;
                path[cell] = path[from] + "UDLR"[way];
                queue.push_back(cell);
            }
        // With no way to the food, take one step toward the farthest cell, and look again.
        const std::string step = (path[queue.back()] + "U").substr(0, 1);
        std::cout << (path[food].empty() ? step : path[food]) << std::endl;  // endl flushes
    }
}
