// flags: --linalg-tile="tile-sizes=2,x"
// status: 1
// ----- errors -----
<pipeline>:1:13: error: the option 'tile-sizes' must be integers with commas between, not '2,x'
linalg-tile{tile-sizes=2,x}
            ^
