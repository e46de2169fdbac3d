import Certificate
import WMin.Frames

/-!
# An accepted certificate is a proof

The argument is that of `docs/methods/certificates.md`. The kernel alone checks this file.
-/

namespace WMin.Certificate

section Totals

variable {α : Type} {list : List α} {f g : α → Nat}

@[simp] theorem total_nil : total [] f = 0 := rfl

@[simp] theorem total_cons (a : α) : total (a :: list) f = f a + total list f := by
  have start (s : Nat) : list.foldl (fun sum a => sum + f a) s = s + total list f := by
    unfold total
    induction list generalizing s with
    | nil => rfl
    | cons b rest ih => simp only [List.foldl_cons]; rw [ih, ih (0 + f b)]; omega
  rw [total, List.foldl_cons, start, Nat.zero_add]

theorem total_le (h : ∀ a ∈ list, f a ≤ g a) : total list f ≤ total list g := by
  induction list <;> grind [total_nil, total_cons]

theorem total_add : total list (fun a => f a + g a) = total list f + total list g := by
  induction list <;> grind [total_nil, total_cons]

theorem total_filter (p : α → Bool) : total (list.filter p) f = total list fun a => if p a then f a else 0 := by
  induction list <;> grind [total_nil, total_cons]

theorem total_add_le (h : ∀ a, f a ≤ g a) {a : α} {gap : Nat} (mem : a ∈ list) (less : f a + gap ≤ g a) :
    total list f + gap ≤ total list g := by
  induction list with
  | nil => cases mem
  | cons b rest ih => have := total_le (list := rest) fun a _ => h a; have := h b; grind [total_cons]

/-- Rooks on allowed cells earn the weight of every set that holds one of them, and none earns more than `most`. -/
theorem earnings_le {rooks allowed : List Cell} (sets : List α) (holds : α → Cell → Bool) (weight : α → Nat)
    (inside : ∀ rook ∈ rooks, rook ∈ allowed) :
    total sets (fun set => if rooks.any (holds set) then weight set else 0) ≤
      rooks.length * most allowed sets holds weight := by
  induction rooks with
  | nil => induction sets <;> simp_all
  | cons rook rest ih =>
    have := ih fun r h => inside r (by simp [h])
    have : total sets (fun set => if holds set rook then weight set else 0) ≤ most allowed sets holds weight :=
      List.le_max?_getD_of_mem (List.mem_map.2 ⟨rook, inside rook (by simp), rfl⟩)
    have : total sets (fun set => if (rook :: rest).any (holds set) then weight set else 0) ≤
        total sets (fun set => if holds set rook then weight set else 0) +
          total sets fun set => if rest.any (holds set) then weight set else 0 := by
      rw [← total_add]
      exact total_le fun set _ => by rw [List.any_cons]; cases holds set rook <;> simp
    rw [List.length_cons, Nat.succ_mul]
    omega

end Totals

variable {n k : Nat} {rooks : List Cell} {case : Case}

theorem mem_cells {c : Cell} (h : OnBoard n c) : c ∈ cells n := by
  obtain ⟨x, y, z⟩ := c
  simp only [OnBoard] at h
  simp only [cells, List.mem_flatMap, List.mem_map, List.mem_range, Cell.mk.injEq]
  exact ⟨x + y, by omega, x, by omega⟩

@[simp] theorem getD_table {α} (f : Nat → α) (line : Nat) (default : α) :
    (table n f).getD line default = if line < 3 * n then f line else default := by
  simp [table, Array.getD]

/-- A rook stands on the line. -/
def taken (rooks : List Cell) (line : Nat) : Bool := rooks.any (onLine line)

/-- A dominating placement of at most `k` rooks that belongs to the case. -/
structure Fits (n k : Nat) (case : Case) (rooks : List Cell) : Prop extends Covers n rooks where
  few : rooks.length ≤ k
  empty : ∀ line ∈ case.empty, taken rooks line = false
  occupied : ∀ line ∈ case.occupied, taken rooks line = true

/-! ## Splits -/

/-- The inverse of a symmetry, on cells. -/
def pulledBack (g : Symmetry) (c : Cell) : Cell :=
  let coordinate (direction : Nat) := if direction = 0 then c.x else if direction = 1 then c.y else c.z
  ⟨coordinate g.1, coordinate g.2.1, coordinate g.2.2⟩

theorem taken_pulledBack {g : Symmetry} (hg : g ∈ symmetries) (line : Nat) :
    taken (rooks.map (pulledBack g)) line = taken rooks (image g line) := by
  simp only [taken, List.any_map]
  congr 1; funext c
  simp only [symmetries, List.mem_cons, List.not_mem_nil, or_false] at hg
  rw [Bool.eq_iff_iff]
  rcases (by omega : line % 3 = 0 ∨ line % 3 = 1 ∨ line % 3 = 2) with h | h | h <;>
    rcases hg with rfl | rfl | rfl | rfl | rfl | rfl <;> simp [onLine, pulledBack, image, h] <;> omega

theorem covers_pulledBack {g : Symmetry} (hg : g ∈ symmetries) (h : Covers n rooks) :
    Covers n (rooks.map (pulledBack g)) := by
  have ⟨keeps, onto⟩ : (∀ c, OnBoard n c → OnBoard n (pulledBack g c)) ∧
      ∃ inverse ∈ symmetries, ∀ c, OnBoard n c → OnBoard n (pulledBack inverse c) ∧
        ∀ rook, ShareLine rook (pulledBack inverse c) → ShareLine (pulledBack g rook) c := by
    simp only [symmetries, List.mem_cons, List.not_mem_nil, or_false] at hg
    refine ⟨?_, if g = (1, 2, 0) then (2, 0, 1) else if g = (2, 0, 1) then (1, 2, 0) else g, ?_, ?_⟩ <;>
      rcases hg with rfl | rfl | rfl | rfl | rfl | rfl <;> simp [symmetries, pulledBack, OnBoard, ShareLine] <;> grind
  obtain ⟨inverse, _, onto⟩ := onto
  refine ⟨List.forall_mem_map.2 fun r mem => keeps r (h.onBoard r mem), fun c hc => ?_⟩
  obtain ⟨rook, mem, line⟩ := h.reaches _ (onto c hc).1
  exact ⟨_, List.mem_map_of_mem mem, (onto c hc).2 rook line⟩

/-- If a case has a placement, one of the halves of its split has. -/
theorem Fits.split (h : Fits n k case rooks) {first : Nat} {others : List Nat} (orbit : others.all (case.sends first)) :
    (∃ moved, Fits n k { case with empty := first :: case.empty } moved) ∨
      Fits n k { case with occupied := first :: others ++ case.occupied } rooks := by
  by_cases all : ∀ line ∈ first :: others, taken rooks line = true
  · exact .inr { h with occupied := List.forall_mem_append.2 ⟨all, h.occupied⟩ }
  obtain ⟨line, mem, free⟩ : ∃ line ∈ first :: others, taken rooks line = false := by
    simpa only [Classical.not_forall, Bool.not_eq_true, exists_prop] using all
  rcases List.mem_cons.1 mem with rfl | mem
  · exact .inl ⟨rooks, { h with empty := List.forall_mem_cons.2 ⟨free, h.empty⟩ }⟩
  have sends := List.all_eq_true.1 orbit line mem
  simp only [Case.sends, List.any_eq_true, Bool.and_eq_true, List.all_eq_true, beq_iff_eq,
    List.contains_iff_mem] at sends
  obtain ⟨g, hg, ⟨rfl, empty⟩, occupied⟩ := sends
  refine .inl ⟨rooks.map (pulledBack g), covers_pulledBack hg h.toCovers, by simpa using h.few, ?_, ?_⟩ <;>
    simp only [taken_pulledBack hg]
  · exact List.forall_mem_cons.2 ⟨free, fun l mem => h.empty _ (empty l mem)⟩
  · exact fun l mem => h.occupied _ (occupied l mem)

/-! ## Leaves -/

theorem Fits.not_leafCloses (h : Fits n k case rooks) (terms : List (Demand × Nat)) : ¬ leafCloses n k case terms := by
  simp only [leafCloses, Bool.and_eq_true, List.all_eq_true, decide_eq_true_eq, not_and, Nat.not_lt]
  intro applies
  refine Nat.le_trans (Nat.le_trans (total_le fun (demand, weight) mem => ?_)
    (earnings_le (rooks := rooks) _ _ _ fun rook mem => ?_)) (Nat.mul_le_mul_right _ h.few)
  · have : rooks.any demand.holds := by
      have applies := applies _ mem
      cases demand with
      | line number => exact h.occupied number (by simpa [Demand.applies] using applies)
      | cell c =>
        simpa [Demand.holds, ShareLine, or_assoc] using h.reaches c
          (by simpa [Demand.applies, OnBoard] using applies)
    simp only [this, ↓reduceIte, Nat.le_refl]
  · have := h.empty
    simp only [taken, List.any_eq_false] at this
    simpa [mem_cells (h.onBoard rook mem)] using fun line empty => this line empty rook mem

/-! ## Chains -/

/-- Two lines of the board, of which one has a rook. -/
def OneTaken (n : Nat) (rooks : List Cell) (one other : Nat) : Prop :=
  one < 3 * n ∧ other < 3 * n ∧ (taken rooks one ∨ taken rooks other)

/-- Of a crossing that binds, one line has a rook. -/
theorem oneTaken_of_binds (covers : Covers n rooks) {empty : Array Bool}
    (free : ∀ line, empty.getD line false → ¬ taken rooks line)
    {one other : Nat} (binding : binds n empty one other) : OneTaken n rooks one other := by
  simp only [binds, cross, Bool.and_eq_true, bne_iff_ne, decide_eq_true_eq] at binding
  obtain ⟨⟨_, _⟩, vacant⟩ := binding
  let index (direction : Nat) :=
    if one % 3 = direction then one / 3 else if other % 3 = direction then other / 3 else n - 1 - one / 3 - other / 3
  obtain ⟨rook, mem, line⟩ := covers.reaches ⟨index 0, index 1, index 2⟩ (by simp only [OnBoard, index]; grind)
  have off : ¬ onLine (third n one other) rook := fun on => free _ vacant (List.any_eq_true.2 ⟨rook, mem, on⟩)
  have : onLine one rook ∨ onLine other rook := by
    simp only [ShareLine, index, onLine, third, Bool.or_eq_true, beq_iff_eq] at line off ⊢
    clear free vacant; grind
  exact ⟨by omega, by omega, this.imp (List.any_eq_true.2 ⟨rook, mem, ·⟩) (List.any_eq_true.2 ⟨rook, mem, ·⟩)⟩

/-- All that a chain starts from is true of the placement. -/
structure Start.Describes (n : Nat) (start : Start) (rooks : List Cell) : Prop where
  empty : ∀ line, start.empty.getD line false → ¬ taken rooks line
  marked : ∀ line, start.marked.getD line false → taken rooks line
  pairs : ∀ pair ∈ start.pairs, OneTaken n rooks pair.1 pair.2

theorem of_getD_set {flags : Array Bool} {line other : Nat} (h : (flags.setIfInBounds line true).getD other false) :
    other = line ∨ flags.getD other false := by
  simp only [Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds] at h ⊢
  grind

variable {start : Start}

theorem Start.Describes.occupy (h : start.Describes n rooks) {occupied : List Nat}
    (has : ∀ line ∈ occupied, taken rooks line) :
    (occupied.foldl Start.occupy start).Describes n rooks := by
  induction occupied generalizing start with
  | nil => exact h
  | cons line rest ih =>
    have ⟨first, others⟩ := List.forall_mem_cons.1 has
    exact ih ⟨h.empty, fun other mark => (of_getD_set mark).elim (· ▸ first) (h.marked other),
      fun pair mem => h.pairs pair (List.mem_filter.1 mem).1⟩ others

theorem Start.Describes.vacate (h : start.Describes n rooks) (covers : Covers n rooks) (crossings) {line : Nat}
    (free : ¬ taken rooks line) : (start.vacate n crossings line).Describes n rooks := by
  have empty (other) (flag : (start.empty.setIfInBounds line true).getD other false) : ¬ taken rooks other :=
    (of_getD_set flag).elim (· ▸ free) (h.empty other)
  refine ⟨empty, fun other mark => ?_, fun pair mem => ?_⟩
  · simp only [Start.vacate, getD_table, Bool.if_false_right, Bool.and_eq_true, Bool.or_eq_true] at mark
    exact mark.2.elim (h.marked other) fun binding => (oneTaken_of_binds covers empty binding).2.2.resolve_right free
  · simp only [Start.vacate, List.mem_merge, List.mem_filter, Bool.and_eq_true] at mem
    exact mem.elim (fun old => h.pairs pair old.1) fun new => oneTaken_of_binds covers empty new.2.2

/-- The residuals of the lines that have a rook. -/
def carried (n : Nat) (rooks : List Cell) (residual : Array Nat) : Nat :=
  total (lines n) fun line => if taken rooks line then residual.getD line 0 else 0

/-- Step 2 keeps the residuals of the lines that have a rook within the room. -/
theorem carried_charge (pairs : List (Nat × Nat)) (residual : Array Nat) (room : Int)
    (hit : ∀ pair ∈ pairs, OneTaken n rooks pair.1 pair.2)
    (within : carried n rooks residual ≤ room) :
    carried n rooks (charge pairs residual room).1 ≤ (charge pairs residual room).2 := by
  fun_induction charge pairs residual room with
  | case1 => exact within
  | case2 _ _ _ _ _ _ _ ih => exact ih (fun pair mem => hit pair (by simp [mem])) within
  | case3 low high pairs residual room amount _ ih =>
    refine ih (fun pair mem => hit pair (by simp [mem])) ?_
    have lowered (a : Array Nat) (i j : Nat) :
        (a.modify i (· - amount)).getD j 0 = a.getD j 0 - if i = j then amount else 0 := by
      simp only [Array.getD_eq_getD_getElem?, Array.getElem?_modify]
      split <;> cases a[j]? <;> simp
    obtain ⟨line, mem, has, which⟩ : ∃ line ∈ lines n, taken rooks line ∧ (line = low ∨ line = high) := by
      obtain ⟨_, _, h | h⟩ := hit (low, high) (by simp)
      · exact ⟨low, List.mem_range.2 ‹_›, h, .inl rfl⟩
      · exact ⟨high, List.mem_range.2 ‹_›, h, .inr rfl⟩
    have : carried n rooks ((residual.modify low (· - amount)).modify high (· - amount)) + amount ≤
        carried n rooks residual := by
      refine total_add_le (fun l => by simp only [lowered]; split <;> omega) mem ?_
      simp only [lowered, has, ↓reduceIte]
      rcases which with rfl | rfl <;> simp only [↓reduceIte] <;> omega
    omega

/-- Step 3 marks only lines that have a rook. -/
theorem taken_of_forced (covers : Covers n rooks) (h : start.Describes n rooks) {marked residual room}
    (within : (carried n rooks residual : Int) ≤ room) {line : Nat}
    (new : (forced n start marked residual room).getD line false) :
    taken rooks line := by
  simp only [forced, getD_table, Array.toList_filter, Array.toList_range, total_filter, Bool.if_false_right,
    Bool.and_eq_true, decide_eq_true_eq] at new
  refine Classical.byContradiction fun free => Int.not_le.2 new.2.2 (Int.le_trans (Int.ofNat_le.2 ?_) within)
  refine total_le fun other _ => ?_
  by_cases binding : binds n start.empty line other
  · simp only [binding, (oneTaken_of_binds covers h.empty binding).2.2.resolve_left free, ↓reduceIte]; split <;> omega
  · simp [binding]

theorem weightOf_eq (chosen : Array Bool) (weight : Array Nat) :
    weightOf n chosen weight =
      total (lines n) fun line => if chosen.getD line false then weight.getD line 0 else 0 := by
  rw [weightOf, ← Array.foldl_toList, Array.toList_range]; rfl

theorem Fits.not_chainCloses (fits : Fits n k case rooks) (h : start.Describes n rooks) (letters : List (Weights n))
    (marked : Array Bool) (known : ∀ line, marked.getD line false → taken rooks line) :
    ¬ chainCloses n k start letters marked := by
  induction letters generalizing marked with
  | nil => simp [chainCloses]
  | cons letter rest ih =>
    unfold chainCloses
    extract_lets charged new
    have within : carried n rooks charged.1 ≤ charged.2 := by
      refine carried_charge _ _ _ h.pairs (Int.le_sub_right_of_add_le ?_)
      refine Int.ofNat_le.2 (Nat.le_trans ?_ (Nat.mul_le_mul_right _ fits.few))
      rw [letter.capacity_eq, carried, weightOf_eq, ← total_add]
      refine Nat.le_trans (total_le fun line mem => ?_)
        (earnings_le _ _ _ fun rook mem => mem_cells (fits.onBoard rook mem))
      have := known line
      simp only [getD_table, List.mem_range.1 mem, ↓reduceIte]
      change _ ≤ if taken rooks line then _ else _
      generalize taken rooks line = has, marked.getD line false = mark, start.empty.getD line false = empty at *
      cases has <;> cases mark <;> cases empty <;> simp at this ⊢
    have right {line} : new.getD line false → taken rooks line := taken_of_forced fits.toCovers h within
    have : weightOf n new charged.1 ≤ carried n rooks charged.1 := weightOf_eq .. ▸ total_le fun line _ => by
      split
      · simp only [right ‹_›, ↓reduceIte, Nat.le_refl]
      · omega
    simp only [Bool.or_eq_true, decide_eq_true_eq, not_or]
    refine ⟨by omega, by omega, ih _ fun line mark => ?_⟩
    simp only [getD_table, Bool.if_false_right, Bool.and_eq_true, Bool.or_eq_true] at mark
    exact mark.2.elim (known line) right

/-! ## The whole -/

theorem Proof.sound {crossings} (proof : Proof n) (closes : proof.closes k crossings case start)
    (describes : ∀ rooks, Fits n k case rooks → start.Describes n rooks) : ¬ Fits n k case rooks := by
  induction proof generalizing case start rooks with
  | leaf terms => exact fun h => h.not_leafCloses terms closes
  | chain letters => exact fun h => h.not_chainCloses (describes _ h) letters _ (describes _ h).marked closes
  | split first others ifEmpty ifOccupied ihEmpty ihOccupied =>
    simp only [Proof.closes, Bool.and_eq_true] at closes
    intro h
    rcases h.split closes.1.1 with ⟨_, half⟩ | half
    · refine ihEmpty closes.1.2 (fun rooks fits => ?_) half
      have ⟨free, before⟩ := List.forall_mem_cons.1 fits.empty
      exact (describes _ { fits with empty := before }).vacate fits.toCovers _ (by simp [free])
    · refine ihOccupied closes.2 (fun rooks fits => ?_) half
      have ⟨has, before⟩ := List.forall_mem_append.1 fits.occupied
      exact (describes _ { fits with occupied := before }).occupy has

/-- **The checker is sound**, whatever the text. -/
theorem needs_of_accepts {needs : Nat} (text : String) (accepted : accepts n needs text) : Needs n needs := by
  obtain ⟨proof, _, closes⟩ := (Option.any_eq_true ..).1 accepted
  have root (rooks) : (Start.root n).Describes n rooks := by
    constructor <;> simp only [Start.root, getD_table] <;> simp
  exact fun rooks covers => Nat.not_lt.1 fun few =>
    proof.sound closes (fun _ _ => root _) ⟨covers, by omega, by simp, by simp⟩

end WMin.Certificate
