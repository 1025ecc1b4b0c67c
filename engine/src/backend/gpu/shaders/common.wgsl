// Precedes every kernel. A kernel's binding 0 is its `Shape`, 1 is its output, and its inputs follow.

// Where a workgroup stands. They are laid out in two dimensions only because one holds at most 65,535. The thread
// is not a member: barriers may depend only on values that a whole workgroup shares.
struct Place {
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
}

// The threads in a workgroup: the most that every device allows.
const THREADS = 128u;

fn group_index(place: Place) -> u32 {
    return place.group.y * place.groups.x + place.group.x;
}

// For kernels with one thread for each value.
fn cell_index(place: Place, thread: u32) -> u32 {
    return group_index(place) * THREADS + thread;
}
