# The long run, laid over config.yaml.

magic:
  series: 1-100
  estimates: {orders: 4-20, effort: 40, shards: 2}

first_moves:
  marked: 2-4

placements:
  budget: 36000
  square:
    queen:
      domination:
        sides: "1-52, 54, 56, 58, 60, 62, 64, 66, 68, 70, 72, 74, 76, 78, 80, 82, 84, 86, 88, 90, 92, 94, 96, 98, 100"
        count: "1-27, 30"
        certify: 1-32
        confirm: 20-22
        shards: 4
        sharded: "15, 24, 26, 31-32, 35, 47, 51"
      independent_domination: {sides: 1-40, count: "1-22, 24-25", confirm: 19-22}
      independence: {count: 1-18, shards: 4, sharded: 18}
      total_domination: {sides: 1-26, count: 1-20, confirm: 12-15}
      connected_domination: {sides: 1-24, count: 1-16, confirm: 12-16}
    king:
      domination: {count: 1-22, memory: 12}
      independent_domination: {count: 1-21}
      independence: {count: 1-28, confirm: "22, 24, 26"}
      total_domination: {sides: 1-23, count: 1-19, memory: 12}
      connected_domination: {sides: 1-16, count: true, memory: 12}
    knight:
      domination: {sides: 1-22, count: 1-18}
      independent_domination: {sides: 1-22, count: 1-14}
      independence: {count: 1-24}
      total_domination: {sides: 1-22, count: 1-16, memory: 12}
      connected_domination: {sides: 1-11, count: 1-10}
    leaper_0_1:
      domination: {sides: 1-22, count: 1-21, memory: 12}
      connected_domination: {sides: 1-16, count: true, memory: 12}
      independent_domination: {sides: 1-22, count: true, memory: 12}
    nightrider:
      independence: {sides: 1-23, count: 1-8}
    leaper_2_3:
      total_domination: {sides: 1-8}
      connected_domination: {sides: 1-13}
  triangle:
    rook:
      domination: {sides: 1-136, count: "1-28, 31", certify: 1-136, shards: 4, sharded: 85-136}
      independent_domination: {sides: 1-92, count: "1-17, 19-24"}
      independence: {count: 1-34, confirm: 29-32}
      total_domination: {sides: 1-24, count: true, confirm: 13-15}
    queen:
      domination: {sides: 1-30, count: 1-22, certify: 1-26, shards: 8, sharded: "21, 25-30"}
      independent_domination: {sides: 1-24, count: 1-20}
      independence: {sides: 1-65, count: 1-24}
    bishop:
      domination: {sides: 1-24}
      independent_domination: {sides: 1-24}
      independence: {sides: 1-24}
    king:
      domination: {sides: 1-60, count: 1-25, confirm: 22-24, memory: 10}
      independent_domination: {sides: 1-22}
      independence: {sides: 1-38}
      total_domination: {sides: 1-25, count: 1-20, memory: 12}
      connected_domination: {sides: 1-17, memory: 12}
    knight:
      domination: {sides: 1-28, count: 1-16}
      independent_domination: {sides: 1-28, count: 1-16}
      independence: {sides: 1-32}
      total_domination: {sides: 1-18, count: 1-12}
      connected_domination: {sides: 1-13, count: 1-8}
    leaper_1_1:
      domination: {sides: 1-15}
      independence: {sides: 1-30}
      total_domination: {sides: 1-25, count: 1-14}
  hexagon:
    rook:
      domination: &rooks {sides: 1-40, count: 1-10}
      independent_domination: *rooks
      independence: {sides: 1-9}
    queen:
      domination: {sides: 1-15, count: 1-9}
      independent_domination: {sides: 1-14, count: 1-9}
      independence: {sides: 1-17, count: true, confirm: 16-17, budget: 72000}
  torus:
    queen:
      domination: &torus {sides: 1-24, count: 1-17}
      independent_domination: *torus
    knight:
      domination: {sides: 1-12, count: 1-7}
    nightrider:
      independence: {sides: 1-14}
  1xn: &rectangles {queen: {domination: {sides: 1-30}}}
  2xn: *rectangles
  3xn: *rectangles
  4xn: *rectangles
  5xn: *rectangles
  6xn: *rectangles
  7xn: *rectangles
  8xn: {queen: {domination: {sides: 1-30, confirm: 19-21}}}
  9xn: *rectangles
  10xn: *rectangles
  11xn: *rectangles
  12xn: *rectangles
  13xn: {queen: {domination: {sides: 1-30, certify: 25}}}
  14xn: *rectangles
  15xn: *rectangles
  16xn: *rectangles
  17xn: *rectangles
  18xn: *rectangles
  19xn: *rectangles
  20xn: *rectangles
  21xn: *rectangles
  22xn: *rectangles
  23xn: &narrow {queen: {domination: {sides: 1-30, confirm: 3-5}}}
  24xn: *narrow
  25xn: &wide {queen: {domination: {sides: 25-30}}}
  26xn: *wide
  27xn: *wide
  28xn: *wide
  29xn: *wide
  30xn: *wide

sets:
  budget: 36000
  square:
    bishop:
      total_dominating: {sides: 1-10}
    queen:
      dominating: {sides: 1-9, sum_alone: 8-9, memory: 12}
      independent: {sides: 1-13, sum_alone: 12-13, memory: 12}
    king:
      dominating: {sides: 1-22, sum_alone: 12-22, memory: 12}
      total_dominating: {sides: 1-20, sum_alone: 11-20, memory: 12}
      independent: {sides: 1-32, sum_alone: 17-32, memory: 12}
      maximal_independent: {sides: 1-18, sum_alone: 13-18}
    knight:
      independent: {sides: 1-15, sum_alone: 13-15}
      maximal_independent: {sides: 1-10, sum_alone: 10}
      dominating: {sides: 1-10, sum_alone: 8-10, memory: 12}
      total_dominating: {sides: 1-15, sum_alone: 11-15, memory: 12}
  torus:
    knight:
      independent: {sides: 1-9, sum_alone: 9}
  triangle:
    rook:
      independent: {sides: 1-25, confirm: 22-24}
      maximal_independent: {sides: 1-22, confirm: 21-22}
      dominating: {sides: 1-14, confirm: 10-12}
      total_dominating: {sides: 1-14, confirm: 10-12}
    knight:
      dominating: {sides: 1-12, confirm: 8-10, memory: 10}
      maximal_independent: {sides: 1-13, sum_alone: 12-13}
      total_dominating: {sides: 1-11, sum_alone: 11}
      independent: {sides: 1-14, sum_alone: 13-14}
    king:
      independent: {sides: 1-34, sum_alone: 21-34, memory: 12}
      dominating: {sides: 1-21, sum_alone: 16-21, memory: 12}
      total_dominating: {sides: 1-20, sum_alone: 14-20, memory: 12}
    leaper_1_1:
      independent: {sides: 1-18}
      maximal_independent: {sides: 1-20}
      dominating: {sides: 1-13}
      total_dominating: {sides: 1-14}

polygons:
  in_order: 3-13
  any_order: 3-9
  magic: 3-15
