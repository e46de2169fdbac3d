import Statement

/-!
# A checker of certificates for rooks that dominate the triangle

`docs/methods/certificates.md` gives the rules, and `WMin.Soundness` proves them. Line 3i is x = i, line 3i + 1 is y = i and
line 3i + 2 is z = i, as in the files. The side is `n`, and `k` rooks are to be shown too few.
-/

namespace WMin.Certificate

/-- The sum of `f` over a list. -/
@[specialize] def total {α} (list : List α) (f : α → Nat) : Nat := list.foldl (fun sum a => sum + f a) 0

/-- The cells, row by row. -/
def cells (n : Nat) : List Cell :=
  (List.range n).flatMap fun row => (List.range (row + 1)).map fun column => ⟨column, row - column, n - 1 - row⟩

def lines (n : Nat) : List Nat := List.range (3 * n)

def onLine (line : Nat) (c : Cell) : Bool := line == 3 * c.x || line == 3 * c.y + 1 || line == 3 * c.z + 2

/-- The most that one of these cells earns, if it earns the weight of each set that holds it. -/
@[specialize] def most {α} (allowed : List Cell) (sets : List α) (holds : α → Cell → Bool) (weight : α → Nat) : Nat :=
  (allowed.map fun c => total sets fun set => if holds set c then weight set else 0).max?.getD 0

/-- The placements that have no rook on an empty line, and a rook on each occupied one. -/
structure Case where
  (empty occupied : List Nat)

/-! ## Splits -/

/-- A symmetry of the board, as the directions to which it sends x, y and z. -/
abbrev Symmetry := Nat × Nat × Nat

def symmetries : List Symmetry := [(0, 1, 2), (0, 2, 1), (1, 0, 2), (1, 2, 0), (2, 0, 1), (2, 1, 0)]

def image (g : Symmetry) (line : Nat) : Nat :=
  3 * (line / 3) + if line % 3 = 0 then g.1 else if line % 3 = 1 then g.2.1 else g.2.2

/-- Some symmetry of the case sends `first` to `other`. -/
def Case.sends (case : Case) (first other : Nat) : Bool :=
  symmetries.any fun g => image g first == other &&
    case.empty.all (case.empty.contains <| image g ·) && case.occupied.all (case.occupied.contains <| image g ·)

/-! ## Leaves -/

/-- A set that a leaf can weigh: a line, or the cells from which a rook dominates a cell. -/
inductive Demand where
  | line (line : Nat)
  | cell (c : Cell)

def Demand.holds : Demand → Cell → Bool
  | .line number, rook => onLine number rook
  | .cell c, rook => rook.x == c.x || rook.y == c.y || rook.z == c.z

/-- Every placement of the case has a rook in the set. -/
def Demand.applies (n : Nat) (case : Case) : Demand → Bool
  | .line number => case.occupied.contains number
  | .cell c => c.x + c.y + c.z + 1 == n

def leafCloses (n k : Nat) (case : Case) (terms : List (Demand × Nat)) : Bool :=
  terms.all (·.1.applies n case) &&
    k * most ((cells n).filter fun c => !case.empty.any (onLine · c)) terms (·.1.holds) (·.2) < total terms (·.2)

/-! ## Chains

The files hold hundreds of thousands of chains, so what a chain starts from is kept up to date at each split. -/

/-- A value for each line. -/
@[inline] def table {α} (n : Nat) (f : Nat → α) : Array α := (Array.range (3 * n)).map f

/-- The weights of the lines, with their capacity. -/
structure Weights (n : Nat) where
  weight : Array Nat
  capacity : Nat
  capacity_eq : capacity = most (cells n) (lines n) onLine (weight.getD · 0)

/-- The third line of the cell where two lines cross. -/
@[inline] def third (n one other : Nat) : Nat := 3 * (n - 1 - one / 3 - other / 3) + (3 - one % 3 - other % 3)

@[inline] def cross (n one other : Nat) : Bool := one % 3 != other % 3 && one / 3 + other / 3 < n

/-- The two lines cross at a cell whose third line is empty. -/
@[inline] def binds (n : Nat) (empty : Array Bool) (one other : Nat) : Bool :=
  cross n one other && empty.getD (third n one other) false

/-- The order in which crossings are charged: by the low line's index, the high line's index falling, and then
numbers. -/
@[inline] def before (one other : Nat × Nat) : Bool :=
  if one.1 / 3 != other.1 / 3 then one.1 < other.1
  else if one.2 / 3 != other.2 / 3 then other.2 < one.2
  else one.1 < other.1 || one.1 == other.1 && one.2 ≤ other.2

/-- For each line, the crossings of which it is the third line, in order. Soundness does not depend on this table. -/
def crossings (n : Nat) : Array (List (Nat × Nat)) :=
  table n fun line =>
    (((lines n).map fun low => (low, third n line low)).filter fun (low, high) =>
      cross n line low && low < high).mergeSort before

/-- What a chain starts from: the empty lines, the marked lines, and the crossings that bind and have two open lines. -/
structure Start where
  (empty marked : Array Bool)
  pairs : List (Nat × Nat)

def Start.root (n : Nat) : Start := ⟨table n fun _ => false, table n fun _ => false, []⟩

def Start.occupy (start : Start) (line : Nat) : Start :=
  { start with
    marked := start.marked.setIfInBounds line true
    pairs := start.pairs.filter fun (low, high) => low != line && high != line }

/-- A line becomes empty. Its crossings now bind, and where two empty lines meet the third is marked. -/
def Start.vacate (n : Nat) (crossings : Array (List (Nat × Nat))) (start : Start) (line : Nat) : Start :=
  let empty := start.empty.setIfInBounds line true
  let marked := table n fun other => start.marked.getD other false || binds n empty other line
  let bothOpen (pair : Nat × Nat) := !marked.getD pair.1 false && !marked.getD pair.2 false
  let new := (crossings.getD line []).filter fun pair => bothOpen pair && binds n empty pair.1 pair.2
  ⟨empty, marked, (start.pairs.filter bothOpen).merge new before⟩

/-- Step 2: charge each pair in turn to the residuals and the room. -/
def charge : List (Nat × Nat) → Array Nat → Int → Array Nat × Int
  | [], residual, room => (residual, room)
  | (low, high) :: pairs, residual, room =>
    let amount := min (residual.getD low 0) (residual.getD high 0)
    if amount = 0 then charge pairs residual room
    else charge pairs ((residual.modify low (· - amount)).modify high (· - amount)) (room - amount)

/-- For each line, the residuals of its partners added up. Soundness does not depend on this table. -/
def partnerSums (n : Nat) (pairs : List (Nat × Nat)) (residual : Array Nat) : Array Nat :=
  pairs.foldl (init := Array.replicate (3 * n) 0) fun sums (low, high) =>
    (sums.modify low (· + residual.getD high 0)).modify high (· + residual.getD low 0)

/-- Step 3: the open lines whose partners' residuals add up to more than the room. `partnerSums` finds them quickly,
and a sum over the lines, in which no partner can count twice, confirms each. -/
def forced (n : Nat) (start : Start) (marked : Array Bool) (residual : Array Nat) (room : Int) : Array Bool :=
  let sums := partnerSums n start.pairs residual
  let weighing := (Array.range (3 * n)).filter (residual.getD · 0 != 0) |>.toList
  table n fun line => !marked.getD line false && room < sums.getD line 0 &&
    room < (total weighing fun other => if binds n start.empty line other then residual.getD other 0 else 0 : Nat)

/-- The weight of some of the lines. -/
def weightOf (n : Nat) (chosen : Array Bool) (weight : Array Nat) : Nat :=
  (Array.range (3 * n)).foldl (init := 0) fun sum line => sum + if chosen.getD line false then weight.getD line 0 else 0

/-- Whether some letter leaves a negative room. A line that is not open has the residual 0. -/
def chainCloses (n k : Nat) (start : Start) : List (Weights n) → (marked : Array Bool) → Bool
  | [], _ => false
  | letter :: rest, marked =>
    let charged := charge start.pairs
      (table n fun line =>
        if start.empty.getD line false || marked.getD line false then 0 else letter.weight.getD line 0)
      ((k * letter.capacity : Nat) - (weightOf n marked letter.weight : Int))
    charged.2 < 0 ||
      let new := forced n start marked charged.1 charged.2
      charged.2 < weightOf n new charged.1 ||
        chainCloses n k start rest (table n fun line => marked.getD line false || new.getD line false)

/-! ## The whole -/

inductive Proof (n : Nat) where
  | split (first : Nat) (others : List Nat) (ifEmpty ifOccupied : Proof n)
  | leaf (terms : List (Demand × Nat))
  | chain (letters : List (Weights n))

/-- Whether the proof shows that the case has no dominating placement of at most `k` rooks. -/
def Proof.closes {n : Nat} (k : Nat) (crossings : Array (List (Nat × Nat))) (case : Case) (start : Start) :
    Proof n → Bool
  | .split first others ifEmpty ifOccupied =>
    others.all (case.sends first) &&
      ifEmpty.closes k crossings { case with empty := first :: case.empty } (start.vacate n crossings first) &&
      ifOccupied.closes k crossings { case with occupied := first :: others ++ case.occupied }
        ((first :: others).foldl Start.occupy start)
  | .leaf terms => leafCloses n k case terms
  | .chain letters => chainCloses n k start letters start.marked

end WMin.Certificate
