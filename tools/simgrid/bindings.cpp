#include "simgrid/bindings.h"

#include <cmath>
#include <simgrid/kernel/resource/Action.hpp>
#include <simgrid/s4u/Actor.hpp>
#include <simgrid/s4u/Engine.hpp>
#include <simgrid/s4u/Host.hpp>
#include <simgrid/s4u/Link.hpp>
#include <simgrid/s4u/NetZone.hpp>
#include <smpi/smpi.h>
#include <unordered_map>
#include <unordered_set>
#include <xbt/parse_units.hpp>

using simgrid::kernel::resource::Action;
using simgrid::s4u::Host;

kernel_actor *simgrid_kernel_actor()
{
    return reinterpret_cast<kernel_actor *>(simgrid::s4u::Actor::self()->get_impl());
}

double simgrid_action_bound(const kernel_action *action)
{
    return reinterpret_cast<const Action *>(action)->get_bound();
}

void simgrid_action_set_bandwidth_factor(kernel_action *action, double factor)
{
    reinterpret_cast<Action *>(action)->set_rate_factor(factor);
}

/* The start of SimGrid's NetworkAction, whose header is not installed. The self-check tests this layout. */
struct FlowAction : Action {
    const Host *from, *to;
    double latency, latency_of_route;
};

void simgrid_action_set_latency_factor(kernel_action *action, const_sg_host_t host, double factor)
{
    constexpr double LEAST_LATENCY_S = 1e-15; /* SimGrid has already decided that this flow waits */
    auto *flow = reinterpret_cast<FlowAction *>(action);
    if (flow->from == host && flow->to == host && flow->latency > 0)
        flow->latency = std::fmax(factor * flow->latency_of_route, LEAST_LATENCY_S);
}

void simgrid_waive_overheads()
{
    for (SmpiOperation operation : {SmpiOperation::SEND, SmpiOperation::ISEND, SmpiOperation::RECV})
        smpi_register_op_cost_callback(operation, [](size_t, Host *, Host *) { return 0.0; });
}

void simgrid_on_deadlock(void (*handler)(void *user), void *user)
{
    simgrid::s4u::Engine::on_deadlock_cb([=] { handler(user); });
}

void simgrid_on_zone_links(zone_links_handler *handler)
{
    using simgrid::s4u::Link;
    using simgrid::s4u::NetZone;
    static std::unordered_map<const NetZone *, std::vector<Link *>> links_of;
    static const NetZone *being_built;
    NetZone::on_creation_cb([](const NetZone &zone) { being_built = &zone; });
    NetZone::on_seal_cb([](const NetZone &) { being_built = nullptr; });
    Link::on_creation_cb([](Link &link) {
        static std::unordered_set<const Link *> known; /* SimGrid 4.0 announces each again as it seals the zone */
        if (known.insert(&link).second)
            links_of[being_built].push_back(&link);
    });
    simgrid::s4u::Engine::on_platform_created_cb([=] {
        for (const Host *host : simgrid::s4u::Engine::get_instance()->get_all_hosts())
            if (auto zone = links_of.extract(host->get_englobing_zone()))
                handler(host, zone.mapped().data(), zone.mapped().size());
    });
}

double simgrid_parse_seconds(const char *text)
{
    try {
        return xbt_parse_get_time("", 0, text, "");
    } catch (const std::exception &) {
        return NAN;
    }
}

double simgrid_visit_route(const_sg_host_t from, const_sg_host_t to, link_visitor *visit, void *user)
{
    std::vector<simgrid::s4u::Link *> links;
    double latency = 0;
    from->route_to(to, links, &latency);
    for (const simgrid::s4u::Link *link : links)
        visit(link, user);
    return latency;
}
