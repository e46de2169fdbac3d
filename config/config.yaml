# The default run. docs/reference/config.md explains every key.

magic:
  orders: 1-5
  series: 1-30
  estimates: {orders: 4-8, effort: 3}

distances:
  boards: [square, triangle, hexagon]
  sides: 1-100
  terms: 10000
  repeats: 2-6

first_moves:
  boards: [square, triangle, hexagon]
  sides: 1-1000
  marked: 2-4

placements:
  square:
    rook:
      domination: {sides: 1-20, count: true}
      independent_domination: {sides: 1-20, count: true}
      independence: {sides: 1-23, count: true}
      total_domination: &five {sides: 1-5, count: true}
      connected_domination: *five
    bishop:
      domination: {sides: 1-23, count: true}
      independent_domination: {sides: 1-20, count: true}
      independence: {sides: 1-20, count: true}
      total_domination: &six {sides: 1-6, count: true}
    queen:
      domination: {sides: 1-25, count: 1-13, certify: 1-14}
      independent_domination: {sides: 1-20, count: 1-13}
      independence: {sides: 1-30, count: 1-15}
      total_domination: {sides: 1-12, count: 1-9, certify: 2-7}
      connected_domination: {sides: 1-12, count: 1-9}
    king:
      domination: {sides: 1-30, count: 1-14}
      independent_domination: {sides: 1-30, count: 1-14}
      independence: {sides: 1-30, count: 1-15}
      total_domination: &seven {sides: 1-7, count: true}
      connected_domination: *five
    knight:
      domination: {sides: 1-13, count: true}
      independent_domination: {sides: 1-13, count: true}
      independence: {sides: 1-30, count: 1-16}
      total_domination: *seven
      connected_domination: *six
    queen+knight: {independence: {sides: "1-8, 10", count: true}}
    leaper_0_1: {domination: *six, independent_domination: *six, connected_domination: *five}
    leaper_2_3: {total_domination: *seven}
    nightrider: {independence: {sides: 1-8, count: true}}
  triangle:
    rook:
      domination: {sides: 1-64, count: 1-17, certify: 1-64}
      independent_domination: {sides: 1-14, count: 1-13}
      independence: {sides: 1-200, count: 1-22}
      total_domination: &eight {sides: 1-8, count: true}
    bishop:
      domination: {sides: 1-16, count: true, certify: 1-16}
      independent_domination: {sides: 1-18, count: true, certify: 1-15}
      independence: {sides: 1-18, count: true, certify: "1-10, 12-18"}
    queen:
      domination: {sides: 1-20, count: 1-18, certify: 1-18}
      independent_domination: {sides: 1-18, count: true}
      independence: {sides: 1-50, count: 1-18}
    king:
      domination: {sides: 1-18, count: true}
      independent_domination: {sides: 1-18, count: true, certify: 1-18}
      independence: {sides: 1-20, count: true}
      total_domination: *eight
      connected_domination: *seven
    knight:
      domination: {sides: 1-15, count: true}
      independent_domination: {sides: 1-15, count: true}
      independence: {sides: 1-20, count: true}
      total_domination: *eight
      connected_domination: *eight
    leaper_1_1: {domination: *eight, independence: *eight, total_domination: *eight}
  hexagon:
    rook:
      domination: &rooks {sides: 1-20, count: 1-5}
      independent_domination: *rooks
      independence: *five
    queen:
      domination: {sides: 1-10, count: 1-6, certify: 1-6}
      independent_domination: {sides: 1-10, count: 1-6}
      independence: {sides: 1-10, count: 1-8}
      total_domination: &four {sides: 1-4, count: true}
      connected_domination: *four
    knight: {domination: *four}
    leaper_0_1+leaper_1_1: {independence: *five}
  torus:
    rook: {domination: *five, independence: *five, total_domination: *five}
    bishop: {independence: *five}
    queen:
      domination: {sides: 1-16, count: 1-10, certify: 1-8}
      independent_domination: {sides: 1-16, count: 1-10}
      independence: *eight
    king: {domination: *six, independence: *six}
    knight: {domination: *seven}
    nightrider: {independence: *eight}
  2xn:
    king: {domination: *eight, total_domination: *eight}
  4xn:
    king: {domination: *six, independence: *eight, total_domination: *six}
    knight: {domination: *six}
    rook: {domination: *five, independence: *five, total_domination: *five}
    leaper_0_1: {domination: *six, independent_domination: *six}
    queen: {independence: *eight}
  8xn:
    queen:
      domination: {sides: 1-14, count: 1-9}
      independent_domination: {sides: 1-14}
  coverage:
    four_queens_square: {board: square, piece: queen, sides: 8, k: 4}
    four_queens_triangle: {board: triangle, piece: queen, sides: 12, k: 4}
    three_rooks_triangle: {board: triangle, piece: rook, sides: 8, k: 3}
  rooks_and_bishops: {sides: 2-10}

sets:
  square:
    rook: {independent: &to_six {sides: 1-6}, dominating: *to_six, total_dominating: *to_six}
    queen: &three_kinds {independent: *to_six, maximal_independent: *to_six, dominating: *to_six}
    bishop: &four_kinds {<<: *three_kinds, total_dominating: *to_six}
    king: *four_kinds
    knight: *four_kinds
  triangle:
    rook: &all_to_eight
      independent: &to_eight {sides: 1-8}
      maximal_independent: *to_eight
      dominating: *to_eight
      total_dominating: *to_eight
    king: {independent: *to_eight, dominating: *to_eight, total_dominating: *to_eight}
    knight: {<<: *all_to_eight, dominating: {sides: 1-8, confirm: 8}}
    leaper_1_1: *all_to_eight
  hexagon:
    leaper_0_1+leaper_1_1: {independent: {sides: 1-4, confirm: 4}, dominating: {sides: 1-3}}
  torus: {knight: *four_kinds}
  3xn: {queen+knight: *four_kinds}

polygons:
  in_order: 3-9
  any_order: 3-7
  magic: 3-12
  labellings:
    pentagon: {n: 5, sum_of_sides: 55}

article:
  tables:
    magic_counts:
      caption: Magic squares of order n, up to rotation and reflection.
      sequences: [magic_squares, pandiagonal_squares, associative_squares, semi_magic_squares]
      headings: {magic_squares: Magic, pandiagonal_squares: Pandiagonal, associative_squares: Associative, semi_magic_squares: Semi-magic}
    magic_estimates:
      caption: Magic series of order n, and the estimated number of magic squares up to rotation and reflection.
      sequences: [magic_constant, magic_series, magic_squares_estimate]
      headings: {magic_constant: Constant, magic_series: Series, magic_squares_estimate: Squares}
      n: 3-12
    distances:
      caption: The nth least squared distance, and whole distance, between two cells that no rook’s move joins.
      sequences: [squared_distances_square, squared_distances_triangle, whole_distances_square, whole_distances_triangle]
      headings:
        squared_distances_square: Square, d²
        squared_distances_triangle: Triangle, d²
        whole_distances_square: Square, d
        whole_distances_triangle: Triangle, d
      n: 1-28
      layout: across
    first_moves:
      caption: First moves up to symmetry (CR) on the boards of side n, beside two counts of partitions.
      sequences: [first_moves_square, first_moves_triangle, partitions_true, partitions_article]
      n: 1-20
      layout: across
    h_min:
      caption: The fewest queens that dominate the board of side n.
      sequences: [h_min_square, h_min_triangle]
      layout: across
    s_n:
      caption: Placements of n independent queens on the square of side n, up to symmetry and in all.
      sequences: [n_queens_classes, n_queens_total]
      headings: {n_queens_total: In all}
      n: 4-27
      layout: across
    w_min:
      caption: The fewest rooks that dominate the triangle of side n.
      sequences: [w_min]
      layout: across
    w_max:
      caption: The most independent rooks on the triangle of side n, beside the exact formula, Penszko’s formula and his bound.
      sequences: [w_max, w_max_formula, w_max_article, w_max_bound]
      n: 1-24
      layout: across
    pentagon:
      caption: Labellings of the pentagon with 0 to 9 whose side sums add up to 55 and progress with difference d.
      sequences: [pentagon_in_order, pentagon_any_order, pentagon_any_order_classes]
      headings: {pentagon_in_order: In order, pentagon_any_order: In any order, pentagon_any_order_classes: Up to symmetry}
  boards:
    queens_square: {board: square, piece: queen, problem: domination, sides: [8, 11]}
    queens_triangle: {board: triangle, piece: queen, problem: domination, sides: 7-12}
    rooks_even: {board: triangle, piece: rook, problem: domination, sides: [4, 6, 8, 10]}
    rooks_odd: {board: triangle, piece: rook, problem: domination, sides: [1, 3, 5, 7, 9, 11]}
    rooks_20: {board: triangle, piece: rook, problem: domination, sides: 20}
    rooks_26: {board: triangle, piece: rook, problem: domination, sides: 26, attacks: true}
    rooks_27: {board: triangle, piece: rook, problem: domination, sides: 27}
    queens_hexagon: {board: hexagon, piece: queen, problem: domination, sides: 6}
    independent_rooks: {board: triangle, piece: rook, problem: independence, sides: 10}
    independent_kings: {board: triangle, piece: king, problem: independence, sides: 9}
  plots: [w_min, w_max, h_min_square, h_min_triangle, magic_squares]
  figures: [moves, distances_square, distances_triangle, first_moves_square, first_moves_triangle, coverage,
            independent_queens, rooks_on_the_sides, numbered_cells, rooks_and_bishops, magic_squares, dudeney_groups, polygons]
