// The C interface: crowds.
#include "bake/runtime/c/handles.h"

namespace navbake::c {

static_assert(NAVBAKE_ACTING == static_cast<int>(Activity::kActing));
static_assert(NAVBAKE_STUCK == static_cast<int>(CrowdEvent::Kind::kStuck));

}  // namespace navbake::c

using namespace navbake;
using namespace navbake::c;

navbake_crowd* navbake_crowd_new(const navbake_graph* graph) {
  if (graph == nullptr) return nullptr;
  return orIfOutOfMemory<navbake_crowd*>(nullptr,
                                         [&] { return new navbake_crowd{graph->graph, Crowd(*graph->graph)}; });
}

void navbake_crowd_free(navbake_crowd* crowd) { delete crowd; }

int32_t navbake_crowd_add(navbake_crowd* crowd, const navbake_vec3* place, const navbake_actor* actor, double speed,
                          int32_t waitsForActions) {
  return given({crowd, place}, [&] {
    AgentOptions options{.actor = actorOf(actor), .speed = speed, .waitsForActions = waitsForActions != 0};
    // A fast agent takes no longer than any other to get up to speed, or it would overshoot every bend.
    options.acceleration *= std::max(1.0, speed / AgentOptions{}.speed);
    return idIn(crowd->crowd.add(endOf(place), options));
  });
}

int32_t navbake_crowd_remove(navbake_crowd* crowd, int32_t agent) {
  return given({crowd}, [&] { return crowd->crowd.remove(idOf(agent)); });
}

int32_t navbake_crowd_seek(navbake_crowd* crowd, int32_t agent, const navbake_vec3* goal) {
  return given({crowd}, [&] {
    return crowd->crowd.setBehaviour(idOf(agent), goal == nullptr ? Behaviour(Idle{}) : Seek{endOf(goal)});
  });
}

int32_t navbake_crowd_set_speed(navbake_crowd* crowd, int32_t agent, double speed) {
  return given({crowd}, [&] { return crowd->crowd.setSpeed(idOf(agent), speed); });
}

int32_t navbake_crowd_set_velocity(navbake_crowd* crowd, int32_t agent, const navbake_vec3* velocity) {
  return given({crowd, velocity}, [&] { return crowd->crowd.setVelocity(idOf(agent), pointOf(velocity)); });
}

int32_t navbake_crowd_move_to(navbake_crowd* crowd, int32_t agent, const navbake_vec3* place) {
  return given({crowd, place}, [&] { return crowd->crowd.moveTo(idOf(agent), endOf(place)); });
}

int32_t navbake_crowd_take_over(navbake_crowd* crowd, int32_t agent) {
  return given({crowd}, [&] { return crowd->crowd.takeOver(idOf(agent)); });
}

int32_t navbake_crowd_finish_action(navbake_crowd* crowd, int32_t agent) {
  return given({crowd}, [&] { return crowd->crowd.finishAction(idOf(agent)); });
}

int32_t navbake_crowd_step(navbake_crowd* crowd, double seconds) {
  return given({crowd}, [&] {
    crowd->crowd.step(seconds);
    crowd->events.clear();
    for (const CrowdEvent& own : crowd->crowd.events()) {
      crowd->events.push_back({inC(own.position), static_cast<int32_t>(own.kind), static_cast<int32_t>(own.agent),
                               own.edge == nullptr ? stepOf(Edge{}) : stepOf(*own.edge)});
    }
    return crowd->events.size();
  });
}

int32_t navbake_crowd_event(const navbake_crowd* crowd, int32_t index, navbake_event* event) {
  return given({crowd, event}, [&] {
    if (idOf(index) >= crowd->events.size()) return false;
    *event = crowd->events[idOf(index)];
    return true;
  });
}

int32_t navbake_crowd_agent(const navbake_crowd* crowd, int32_t agent, navbake_agent* state) {
  return given({crowd, state}, [&] {
    const std::optional<AgentState> own = crowd->crowd.state(idOf(agent));
    if (!own) return false;
    *state = {inC(own->place.position), inC(own->velocity), inC(own->aim), static_cast<int32_t>(own->activity),
              own->arrived ? 1 : 0,     own->stuck ? 1 : 0};
    return true;
  });
}
